// The gRPC services. Each only translates.

#ifndef CITECAST_SERVER_RPC_SERVICES_H_
#define CITECAST_SERVER_RPC_SERVICES_H_

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>

#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/backend.h"

namespace citecast {

std::unique_ptr<grpc::Service> NewIngestService(Backend backend);
std::unique_ptr<grpc::Service> NewRankingService(Backend backend);
std::unique_ptr<grpc::Service> NewInsightService(Backend backend);
std::unique_ptr<grpc::Service> NewAdminService(Backend backend);

// A count from a request, where 0 stands for the usual one.
absl::StatusOr<size_t> Count(const char* field, size_t asked, size_t usual,
                             size_t limit);

// Runs a handler behind the gate.
grpc::Status Handle(const Backend& backend, grpc::ServerContext* context,
                    const Method& method,
                    absl::FunctionRef<absl::Status()> handler);

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_SERVICES_H_
