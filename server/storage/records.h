// Events as the log holds them. log_record.proto gives the format.

#ifndef CITECAST_SERVER_STORAGE_RECORDS_H_
#define CITECAST_SERVER_STORAGE_RECORDS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "core/events/event.h"

namespace citecast {

// `event` must be valid. Decoding gives it back exactly.
std::string EncodeRecord(const Event& event);
std::string EncodeSkip(uint64_t sequence);

// A skip becomes an event that does nothing.
absl::StatusOr<Event> DecodeRecord(const std::string& record);
// The event that this record skips, if it is a skip.
std::optional<uint64_t> DecodeSkip(const std::string& record);

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_RECORDS_H_
