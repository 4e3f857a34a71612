#include "server/rpc/rpc_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <chrono>

#include "absl/memory/memory.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "server/rpc/services.h"

namespace citecast {
namespace {

constexpr std::chrono::seconds kShutdownGrace{1};

}  // namespace

RpcServer::RpcServer() = default;

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(
    const std::string& address, Engine& engine) {
  const size_t colon = address.rfind(':');
  int port = 0;
  if (colon == std::string::npos ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port < 0 ||
      port > 65'535) {
    return absl::InvalidArgumentError(
        absl::StrCat("listen: expected HOST:PORT, got ", Quoted(address)));
  }

  auto server = absl::WrapUnique(new RpcServer);
  server->services_.push_back(NewIngestService(engine));
  server->services_.push_back(NewRankingService(engine));
  server->services_.push_back(NewInsightService(engine));
  server->services_.push_back(NewAdminService(engine));

  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &port);
  for (const auto& service : server->services_) {
    builder.RegisterService(service.get());
  }
  server->server_ = builder.BuildAndStart();
  if (server->server_ == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", Quoted(address),
                     ": the port is in use, or the host is not this machine"));
  }
  for (const char* name : {"Ingest", "Ranking", "Insight", "Admin"}) {
    server->server_->GetHealthCheckService()->SetServingStatus(
        absl::StrCat("citecast.v1.", name, "Service"), true);
  }
  server->address_ = absl::StrCat(address.substr(0, colon + 1), port);
  return server;
}

RpcServer::~RpcServer() {
  if (server_ == nullptr) return;
  server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
}

}  // namespace citecast
