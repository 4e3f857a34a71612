#ifndef CITECAST_SERVER_RPC_RPC_SERVER_H_
#define CITECAST_SERVER_RPC_RPC_SERVER_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/backend.h"
#include "server/support/address.h"

namespace grpc {
class Server;
class Service;
}  // namespace grpc

namespace citecast {

// The contents of PEM files. All empty for no TLS.
struct Tls {
  std::string certificate;
  std::string key;
  std::string client_authority;  // If set, clients need certificates.
};

// Serves gRPC, with health checking and reflection. Its destruction cancels the
// calls that are left, and waits for their handlers.
class RpcServer {
 public:
  // Health checks answer NOT_SERVING until SetServing().
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(Address address,
                                                          const Tls& tls,
                                                          Backend backend);
  ~RpcServer();

  void SetServing(bool serving);

  // With the port that it really has.
  const Address& address() const { return address_; }

 private:
  RpcServer();

  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
  Address address_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_RPC_SERVER_H_
