#include "server/ingest/ingest.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/notification.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"
#include "server/storage/records.h"
#include "server/support/refusal.h"

namespace citecast {
namespace {

constexpr size_t kQueueBytes = 64 << 20;
// A small request does not wait behind more than this in its own commit.
constexpr size_t kGroupBytes = 4 << 20;
constexpr absl::Duration kTick = absl::Milliseconds(50);
constexpr absl::Duration kIdle = absl::Milliseconds(500);

}  // namespace

struct Ingest::Request {
  // A valid event, with what the caller's thread could work out about it.
  struct Entry {
    size_t index;  // Among the receipts.
    Event event;
    std::optional<Fingerprint> fingerprint;
    std::string record;
    bool is_new = true;
  };

  const Caller& caller;
  std::vector<Entry> entries;
  Engine::Submitted submitted;
  absl::Status status;
  absl::Notification done;
};

Ingest::Ingest(Store& store, const MemoryBudget& budget, Metrics& metrics,
               size_t max_queue)
    : store_(store),
      budget_(budget),
      metrics_(metrics),
      max_queue_(max_queue),
      thread_([this] { Run(); }) {}

Ingest::~Ingest() {
  {
    const absl::MutexLock lock(&mutex_);
    stopping_ = true;
  }
  thread_.join();
}

absl::StatusOr<Engine::Submitted> Ingest::Submit(
    const Caller& caller, absl::FunctionRef<std::vector<Event>()> read) {
  RETURN_IF_ERROR(Enter(caller));
  const absl::Cleanup leave = [&] { Leave(caller); };
  Request request{caller};
  std::vector<Receipt>& receipts = request.submitted.receipts;
  const absl::Time now = absl::Now();
  for (Event& event : read()) {
    event.received = now;
    Receipt& receipt = receipts.emplace_back();
    receipt.error = Validate(event);
    std::string record;
    if (receipt.error.ok()) {
      record = EncodeRecord(event);
      receipt.error = store_.CheckSize(record);
    }
    if (!receipt.error.ok()) {
      receipt.outcome = Outcome::kRejected;
      continue;
    }
    Request::Entry& entry =
        request.entries.emplace_back(Request::Entry{receipts.size() - 1});
    entry.fingerprint = FingerprintOf(event);
    entry.record = std::move(record);
    entry.event = std::move(event);
  }
  Await(request);
  RETURN_IF_ERROR(request.status);

  for (const Outcome outcome :
       {Outcome::kApplied, Outcome::kDuplicate, Outcome::kRejected}) {
    metrics_.CountEvents(outcome,
                         std::count_if(receipts.begin(), receipts.end(),
                                       [&](const Receipt& receipt) {
                                         return receipt.outcome == outcome;
                                       }));
  }
  return std::move(request.submitted);
}

size_t Ingest::queued() const {
  const absl::MutexLock lock(&mutex_);
  return entered_;
}

absl::Status Ingest::Enter(const Caller& caller) {
  const auto has_room = [&] {
    return entered_ == 0 || (entered_ < max_queue_ &&
                             entered_bytes_ + caller.bytes <= kQueueBytes);
  };
  const absl::MutexLock lock(&mutex_);
  while (!has_room()) {
    if (!caller.waits) {
      return BusyError(absl::StrCat("the ingest queue is full: it holds ",
                                    max_queue_,
                                    " requests (--max-queue) or 64 MiB"));
    }
    if (caller.cancelled()) return absl::CancelledError();
    mutex_.AwaitWithTimeout(absl::Condition(&has_room), kTick);
  }
  ++entered_;
  entered_bytes_ += caller.bytes;
  return absl::OkStatus();
}

void Ingest::Leave(const Caller& caller) {
  const absl::MutexLock lock(&mutex_);
  --entered_;
  entered_bytes_ -= caller.bytes;
}

void Ingest::Await(Request& request) {
  {
    const absl::MutexLock lock(&mutex_);
    queue_.push_back(&request);
  }
  while (!request.done.WaitForNotificationWithTimeout(kTick)) {
    const absl::MutexLock lock(&mutex_);
    const auto queued = std::find(queue_.begin(), queue_.end(), &request);
    if (queued != queue_.end() && request.caller.cancelled()) {
      queue_.erase(queued);
      request.status = absl::CancelledError();
      return;
    }
  }
}

void Ingest::Run() {
  const auto has_work = [this] { return stopping_ || !queue_.empty(); };
  const auto is_wanted = [this] {
    const absl::MutexLock lock(&mutex_);
    return !queue_.empty();
  };
  absl::Duration idle = kIdle;
  while (true) {
    std::vector<Request*> group;
    {
      const absl::MutexLock lock(&mutex_);
      mutex_.AwaitWithTimeout(absl::Condition(&has_work), idle);
      if (stopping_) return;
      for (size_t bytes = 0; !queue_.empty() && bytes < kGroupBytes;
           queue_.pop_front()) {
        bytes += group.emplace_back(queue_.front())->caller.bytes;
      }
    }
    if (group.empty()) {
      // Longer each time, or a trickle of writes would start one after another.
      idle = store_.ConsiderSnapshot(Store::Moment::kIdle, is_wanted)
                 ? kIdle
                 : 2 * idle;
      continue;
    }
    Commit(group);
    for (Request* request : group) request->done.Notify();
    store_.ConsiderSnapshot(Store::Moment::kBusy);
  }
}

void Ingest::Commit(const std::vector<Request*>& group) {
  std::vector<std::string> records;
  std::vector<Event> events;
  absl::flat_hash_set<Fingerprint> in_group;
  size_t group_cost = 0;
  for (Request* request : group) {
    // Retries cost nothing, so they are answered even over the budget.
    size_t cost = 0;
    for (Request::Entry& entry : request->entries) {
      entry.is_new = entry.event.force || !entry.fingerprint ||
                     !store_.engine().Recall(*entry.fingerprint);
      if (entry.is_new) cost += budget_.CostOf(entry.event);
    }
    request->status = request->caller.cancelled() ? absl::CancelledError()
                      : cost == 0                 ? absl::OkStatus()
                                  : budget_.Admit(group_cost + cost);
    if (!request->status.ok()) continue;
    group_cost += cost;
    for (Request::Entry& entry : request->entries) {
      if (entry.is_new && entry.fingerprint) {
        entry.is_new =
            in_group.insert(*entry.fingerprint).second || entry.event.force;
      }
      if (!entry.is_new) continue;
      records.push_back(std::move(entry.record));
      events.push_back(std::move(entry.event));
    }
  }

  absl::StatusOr<Engine::Submitted> committed = store_.Commit(records, events);
  size_t next = 0;
  for (Request* request : group) {
    request->status.Update(committed.status());
    if (!request->status.ok()) continue;
    request->submitted.sequence = committed->sequence;
    for (const Request::Entry& entry : request->entries) {
      request->submitted.receipts[entry.index] =
          entry.is_new ? std::move(committed->receipts[next++])
                       : *store_.engine().Recall(*entry.fingerprint);
    }
  }
}

}  // namespace citecast
