#ifndef CITECAST_SERVER_RPC_RPC_SERVER_H_
#define CITECAST_SERVER_RPC_RPC_SERVER_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/engine.h"

namespace grpc {
class Server;
class Service;
}  // namespace grpc

namespace citecast {

// Serves an engine over gRPC, with health checking and reflection, until it is
// destroyed. The engine must outlive it.
class RpcServer {
 public:
  // `address` is HOST:PORT, where port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<RpcServer>> Start(
      const std::string& address, Engine& engine);
  ~RpcServer();

  // With the port that it really has.
  const std::string& address() const { return address_; }

 private:
  RpcServer();

  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_RPC_SERVER_H_
