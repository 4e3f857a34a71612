#ifndef CITECAST_CORE_HISTORY_HISTORY_STORE_H_
#define CITECAST_CORE_HISTORY_HISTORY_STORE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace citecast {

// Holds the entries of the topic history, which are too many for memory. They
// are opaque, and have positions from 1. Thread-safe.
class HistoryStore {
 public:
  virtual ~HistoryStore() = default;

  // Sets the entries from `first` on. A replay sets the same ones again.
  virtual void Put(uint64_t first, std::vector<std::string> entries) = 0;
  virtual absl::StatusOr<std::string> Get(uint64_t position) const = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_HISTORY_HISTORY_STORE_H_
