#ifndef CITECAST_CORE_EVENTS_RECEIPT_H_
#define CITECAST_CORE_EVENTS_RECEIPT_H_

#include <cstdint>

#include "absl/status/status.h"

namespace citecast {

// References by what became of them, as in the API's message of this name.
struct ReferenceCounts {
  uint32_t added = 0;
  uint32_t waiting = 0;
  uint32_t self_citations = 0;
  uint32_t repeated = 0;
  uint32_t removed = 0;
  uint32_t late = 0;

  ReferenceCounts& operator+=(const ReferenceCounts& other) {
    added += other.added;
    waiting += other.waiting;
    self_citations += other.self_citations;
    repeated += other.repeated;
    removed += other.removed;
    late += other.late;
    return *this;
  }
};

enum class Outcome { kApplied, kDuplicate, kRejected };

// What became of one event.
struct Receipt {
  Outcome outcome = Outcome::kApplied;
  absl::Status error;  // Why it was rejected.
  ReferenceCounts references;
  uint32_t update = 0;  // The number of the update that it fired, or 0.
};

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_RECEIPT_H_
