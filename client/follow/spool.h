#ifndef CITECAST_CLIENT_FOLLOW_SPOOL_H_
#define CITECAST_CLIENT_FOLLOW_SPOOL_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace citecast {

// Puts `text` on disk after the first `bytes` of the file, in place of whatever
// an interrupted run left there, and returns the file's new size. With no text
// it only checks and trims the file.
absl::StatusOr<uint64_t> ExtendSpool(const std::string& path, uint64_t bytes,
                                     absl::string_view text);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FOLLOW_SPOOL_H_
