#include "server/rpc/rpc_server.h"

#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <chrono>
#include <utility>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/stubs/logging.h"
#include "server/rpc/services.h"
#include "server/support/log.h"

namespace citecast {
namespace {

// Long enough to send the last answers.
constexpr std::chrono::milliseconds kFlush{200};
// Frees the streams of a peer that has vanished.
constexpr int kKeepAliveMilliseconds = 60'000;
constexpr int kSpareThreads = 256;

void RouteLibraryLogs() {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    Log(entry->severity == GPR_LOG_SEVERITY_ERROR ? Level::kWarning
                                                  : Level::kDebug,
        entry->message, {{"source", "grpc"}});
  });
  // What protobuf complains of is a client's fault, and the client is told.
  google::protobuf::SetLogHandler([](google::protobuf::LogLevel level,
                                     const char* /*file*/, int /*line*/,
                                     const std::string& message) {
    Log(level == google::protobuf::LOGLEVEL_FATAL ? Level::kError
                                                  : Level::kDebug,
        message, {{"source", "protobuf"}});
  });
}

std::shared_ptr<grpc::ServerCredentials> Credentials(const Tls& tls) {
  if (tls.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls.client_authority.empty()
          ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
          : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_root_certs = tls.client_authority;
  options.pem_key_cert_pairs.push_back({tls.key, tls.certificate});
  return grpc::SslServerCredentials(options);
}

}  // namespace

RpcServer::RpcServer() = default;

absl::StatusOr<std::unique_ptr<RpcServer>> RpcServer::Start(Address address,
                                                            const Tls& tls,
                                                            Backend backend) {
  RouteLibraryLogs();
  auto server = absl::WrapUnique(new RpcServer);
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  for (const auto make : {NewIngestService, NewRankingService,
                          NewInsightService, NewAdminService}) {
    builder.RegisterService(
        server->services_.emplace_back(make(backend)).get());
  }
  // Otherwise a second server would silently share the port.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS,
                             kKeepAliveMilliseconds);
  // Health checks and reflection do not pass the gate, but take a thread each.
  const Gate::Limits limits = backend.gate.limits();
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(
      static_cast<int>(limits.calls + limits.streams) + kSpareThreads));
  const std::string wanted = address.ToString();
  builder.AddListeningPort(wanted, Credentials(tls), &address.port);
  server->server_ = builder.BuildAndStart();
  if (server->server_ == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("listen: cannot listen on ", wanted,
                     ": the port is in use, or the host is not this machine"));
  }
  server->SetServing(false);
  server->address_ = std::move(address);
  return server;
}

void RpcServer::SetServing(bool serving) {
  grpc::HealthCheckServiceInterface& health = *server_->GetHealthCheckService();
  health.SetServingStatus(serving);
  for (const char* name : kServiceNames) health.SetServingStatus(name, serving);
}

std::shared_ptr<grpc::Channel> RpcServer::OpenLocalChannel() {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  return server_->InProcessChannel(arguments);
}

RpcServer::~RpcServer() {
  if (server_ != nullptr)
    server_->Shutdown(std::chrono::system_clock::now() + kFlush);
}

}  // namespace citecast
