// The gRPC services. Each only translates, and borrows the engine.

#ifndef CITECAST_SERVER_RPC_SERVICES_H_
#define CITECAST_SERVER_RPC_SERVICES_H_

#include <grpcpp/impl/service_type.h>

#include <memory>

#include "core/engine/engine.h"

namespace citecast {

std::unique_ptr<grpc::Service> NewIngestService(Engine& engine);
std::unique_ptr<grpc::Service> NewRankingService(const Engine& engine);
std::unique_ptr<grpc::Service> NewInsightService(const Engine& engine);
std::unique_ptr<grpc::Service> NewAdminService(Engine& engine);

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_SERVICES_H_
