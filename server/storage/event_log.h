#ifndef CITECAST_SERVER_STORAGE_EVENT_LOG_H_
#define CITECAST_SERVER_STORAGE_EVENT_LOG_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace citecast {

// The ordered, durable record of events, which the engine follows. Records are
// opaque, and have the positions 1, 2, 3 and so on. Thread-safe.
class EventLog {
 public:
  virtual ~EventLog() = default;

  // Returns the position of the last record once all are durable. After an
  // error any of them may have been stored. A full disk is ResourceExhausted.
  virtual absl::StatusOr<uint64_t> Append(
      absl::Span<const std::string> records) = 0;

  // Returns the records from `first` on, until they fill about `max_bytes`;
  // none at the end. A gap or a damaged record is DataLoss.
  virtual absl::StatusOr<std::vector<std::string>> Read(uint64_t first,
                                                        size_t max_bytes) = 0;

  // The position of the last durable record, or 0.
  virtual uint64_t last() const = 0;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_EVENT_LOG_H_
