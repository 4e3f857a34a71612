// Internal to the client library.

#ifndef CITECAST_CLIENT_CONNECTION_H_
#define CITECAST_CLIENT_CONNECTION_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/options.h"
#include "grpcpp/channel.h"
#include "grpcpp/client_context.h"
#include "grpcpp/support/status.h"

namespace citecast {

struct Connection {
  // Returns once the server has answered; see Client::Connect().
  static absl::StatusOr<Connection> Open(const std::string& address,
                                         const ClientOptions& options);

  // A context for one call on `channel`, which carries the token.
  std::unique_ptr<grpc::ClientContext> NewContext() const;

  // Translates the result of a call on `channel`.
  absl::Status ToStatus(const grpc::Status& status) const;

  std::string address;
  ClientOptions options;
  std::shared_ptr<grpc::Channel> channel;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CONNECTION_H_
