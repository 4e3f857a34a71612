#ifndef CITECAST_SERVER_SUPPORT_REFUSAL_H_
#define CITECAST_SERVER_SUPPORT_REFUSAL_H_

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/string_view.h"

namespace citecast {

inline constexpr const char* kBusyPayload = "citecast/busy";
// The trailing metadata that marks such a refusal in gRPC.
inline constexpr const char* kRetryAfterKey = "retry-after-ms";

// A refusal that did nothing, and is worth retrying soon.
inline absl::Status BusyError(absl::string_view message) {
  absl::Status status = absl::ResourceExhaustedError(message);
  status.SetPayload(kBusyPayload, absl::Cord());
  return status;
}

inline bool IsBusy(const absl::Status& status) {
  return status.GetPayload(kBusyPayload).has_value();
}

}  // namespace citecast

#endif  // CITECAST_SERVER_SUPPORT_REFUSAL_H_
