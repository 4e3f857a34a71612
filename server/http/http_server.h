#ifndef CITECAST_SERVER_HTTP_HTTP_SERVER_H_
#define CITECAST_SERVER_HTTP_HTTP_SERVER_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/access/tls.h"
#include "server/backend.h"
#include "server/http/listener.h"
#include "server/rpc/rpc_server.h"
#include "server/support/address.h"

namespace citecast {

struct HttpOptions {
  Address address;
  Tls tls;
  std::vector<std::string> hosts;  // Other names that it answers to.
};

// Serves the page, the JSON API, the probes and the metrics. It may outlive
// `rpc`, whose calls are then unavailable.
absl::StatusOr<std::unique_ptr<Listener>> StartHttpServer(HttpOptions options,
                                                          RpcServer& rpc,
                                                          Backend backend);

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_HTTP_SERVER_H_
