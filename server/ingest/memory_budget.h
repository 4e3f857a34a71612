#ifndef CITECAST_SERVER_INGEST_MEMORY_BUDGET_H_
#define CITECAST_SERVER_INGEST_MEMORY_BUDGET_H_

#include <cstddef>

#include "absl/status/status.h"
#include "core/engine/engine.h"
#include "core/events/event.h"

namespace citecast {

// Keeps the process inside its memory by refusing to grow the library.
// Thread-safe. Borrows the engine.
class MemoryBudget {
 public:
  MemoryBudget(size_t bytes, const Engine& engine)
      : bytes_(bytes), engine_(engine) {}

  // More than applying the event can add; 0 for one that makes room, or only
  // sets off work.
  size_t CostOf(const Event& event) const;

  size_t bytes() const { return bytes_; }
  // What is resident, and what the next update will need beside it.
  size_t Used() const;
  // ResourceExhausted unless `cost` more fits.
  absl::Status Admit(size_t cost) const;

 private:
  const size_t bytes_;
  const Engine& engine_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_INGEST_MEMORY_BUDGET_H_
