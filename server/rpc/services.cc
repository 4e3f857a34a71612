#include "server/rpc/services.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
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
  if (IsBusy(status)) context->AddTrailingMetadata(kRetryAfterKey, "100");
  // The two libraries number their codes alike.
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

absl::StatusOr<size_t> Count(const char* field, size_t asked, size_t usual,
                             size_t limit) {
  if (asked <= limit) return asked == 0 ? usual : asked;
  return absl::InvalidArgumentError(
      absl::StrCat(field, ": ", asked, " is over the limit of ", limit));
}

}  // namespace citecast
