#ifndef CITECAST_SERVER_RPC_RPC_SERVER_H_
#define CITECAST_SERVER_RPC_RPC_SERVER_H_

#include <array>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "server/access/tls.h"
#include "server/backend.h"
#include "server/support/address.h"

namespace grpc {
class Channel;
class Server;
class Service;
}  // namespace grpc

namespace citecast {

inline constexpr std::array kServiceNames = {
    "citecast.v1.IngestService", "citecast.v1.RankingService",
    "citecast.v1.InsightService", "citecast.v1.AdminService"};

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

  // To its services, within the process. It asks for no client certificate.
  std::shared_ptr<grpc::Channel> OpenLocalChannel();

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
