#ifndef CITECAST_SERVER_HTTP_LISTENER_H_
#define CITECAST_SERVER_HTTP_LISTENER_H_

#include <cstddef>
#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "server/access/tls.h"
#include "server/http/exchange.h"
#include "server/support/address.h"

struct MHD_Daemon;

namespace citecast {

// Speaks HTTP until it is destroyed. Each connection has a thread of its own,
// so a handler may block without holding up any other.
class Listener {
 public:
  struct Options {
    Address address;
    // A client certificate is asked for, but it is the handler that insists.
    Tls tls;
    size_t max_connections = 0;
    NamedValues headers;  // For every response.
    std::function<HttpResponse(const HttpRequest&)> handler;
  };

  static absl::StatusOr<std::unique_ptr<Listener>> Start(Options options);
  ~Listener();

  // With the port that it really has.
  const Address& address() const { return options_.address; }

 private:
  explicit Listener(Options options) : options_(std::move(options)) {}

  Options options_;
  MHD_Daemon* daemon_ = nullptr;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_LISTENER_H_
