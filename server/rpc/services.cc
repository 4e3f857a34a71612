#include "server/rpc/services.h"

#include <optional>
#include <string>

#include "server/support/refusal.h"

namespace citecast {

grpc::Status Handle(const Backend& backend, grpc::ServerContext* context,
                    const Method& method,
                    absl::FunctionRef<absl::Status()> handler) {
  std::optional<absl::string_view> authorization;
  const auto& metadata = context->client_metadata();
  if (const auto found = metadata.find("authorization");
      found != metadata.end()) {
    authorization.emplace(found->second.data(), found->second.size());
  }
  const absl::Status status = backend.gate.Pass(method, authorization, handler);
  if (IsBusy(status)) context->AddTrailingMetadata("retry-after-ms", "100");
  // The two libraries number their codes alike.
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

}  // namespace citecast
