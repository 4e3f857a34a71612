#ifndef CITECAST_SERVER_INGEST_INGEST_H_
#define CITECAST_SERVER_INGEST_INGEST_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "core/engine/engine.h"
#include "core/events/event.h"
#include "server/ingest/memory_budget.h"
#include "server/storage/store.h"
#include "server/support/metrics.h"

namespace citecast {

// The way in for events: a bounded queue, and one thread that commits whatever
// has gathered in it with a single sync. Thread-safe. Borrows its arguments,
// and must outlive every call.
class Ingest {
 public:
  Ingest(Store& store, const MemoryBudget& budget, Metrics& metrics,
         size_t max_queue);
  ~Ingest();

  struct Caller {
    size_t bytes = 0;  // What its request takes once decoded.
    // Whether a full queue makes it wait, or is refused as busy.
    bool waits = false;
    std::function<bool()> cancelled = [] { return false; };
  };
  // Returns once the events are durable and applied. They are only read once
  // there is room for them. After Cancelled or ResourceExhausted, none was.
  absl::StatusOr<Engine::Submitted> Submit(
      const Caller& caller, absl::FunctionRef<std::vector<Event>()> read);

  size_t queued() const;

 private:
  struct Request;

  absl::Status Enter(const Caller& caller);
  void Leave(const Caller& caller);
  // Queues the request, and waits for its result.
  void Await(Request& request);

  void Run();
  void Commit(const std::vector<Request*>& group);

  Store& store_;
  const MemoryBudget& budget_;
  Metrics& metrics_;
  const size_t max_queue_;

  mutable absl::Mutex mutex_;
  size_t entered_ = 0;
  size_t entered_bytes_ = 0;
  std::deque<Request*> queue_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_INGEST_INGEST_H_
