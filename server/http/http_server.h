#ifndef CITECAST_SERVER_HTTP_HTTP_SERVER_H_
#define CITECAST_SERVER_HTTP_HTTP_SERVER_H_

#include <memory>
#include <thread>

#include "absl/status/statusor.h"
#include "server/backend.h"
#include "server/support/address.h"

namespace httplib {
class Server;
}  // namespace httplib

namespace citecast {

// Serves /livez, /readyz and /metrics until it is destroyed.
class HttpServer {
 public:
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(Address address,
                                                           Backend backend);
  ~HttpServer();

  // With the port that it really has.
  const Address& address() const { return address_; }

 private:
  HttpServer();

  std::unique_ptr<httplib::Server> server_;
  Address address_;
  std::thread thread_;
};

// Asks the server that listens on `address` whether it is ready.
absl::Status Probe(Address address);

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_HTTP_SERVER_H_
