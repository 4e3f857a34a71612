#ifndef CITECAST_CORE_ENGINE_ENGINE_H_
#define CITECAST_CORE_ENGINE_ENGINE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "core/engine/apply.h"
#include "core/engine/reports.h"
#include "core/engine/state.h"
#include "core/events/event.h"
#include "core/events/receipt.h"
#include "core/ranking/query.h"

namespace citecast {

// Names one version of the library and its model. It only ever grows.
struct Version {
  uint64_t sequence = 0;
  uint32_t model = 0;

  bool operator==(const Version&) const = default;
  bool operator<(const Version& other) const {
    return std::tie(sequence, model) < std::tie(other.sequence, other.model);
  }
};

// Each is called on the writer's thread, may be empty, and must not call the
// engine.
struct EngineHooks {
  CitingObserver on_citing;
  // Before each event, with its sequence number.
  std::function<void(uint64_t, const Event&)> on_event;
  std::function<void(const UpdateReport&)> on_update;
  // Where the history of the topics goes; without it none is kept.
  HistoryStore* history = nullptr;
  // Abstracts are not kept in memory. This gives that of an earlier event, by
  // its count from 1, on any thread. Without it, reports have none.
  std::function<absl::StatusOr<std::string>(uint64_t)> read_abstract;
};

// A citation graph and the model that learns from it. Thread-safe: writers take
// turns, and queries go on beside them, during updates too. Each query sees one
// version. What it holds depends on the events and their order alone, not on
// how they were split into calls or on the number of threads.
class Engine {
 public:
  // `settings` must be valid.
  explicit Engine(const ModelSettings& settings, EngineHooks hooks = {});

  struct Submitted {
    std::vector<Receipt> receipts;  // One for each event.
    uint64_t sequence = 0;
  };
  // Returns once the events, and the updates that they fire, are visible.
  Submitted Apply(absl::Span<const Event> events);

  // The receipt for sending an event again without `force`; empty if it is new.
  std::optional<Receipt> Recall(const Fingerprint& fingerprint) const;
  // Why a SettingsEvent would be rejected, if it would.
  absl::Status CheckSettings(const ModelSettings& settings) const;

  // Writes the whole state, and returns its sequence number. Writers wait
  // meanwhile; queries do not.
  absl::StatusOr<uint64_t> Save(std::ostream& out);
  // Replaces the state with a saved one, or fails and changes nothing.
  absl::Status Load(std::istream& in);

  absl::StatusOr<Ranking> Rank(const Query& query) const;
  // Returns what `read` makes of one version of the state. Writers wait for it.
  template <typename Reader>
  auto Read(Reader read) const {
    const absl::ReaderMutexLock lock(&mutex_);
    return read(std::as_const(state_));
  }
  const HistoryStore* history() const { return hooks_.history; }
  StatusReport GetStatus() const;
  ModelReport GetModel() const;
  // The newest `limit` of those numbered above `after`, oldest first.
  std::vector<UpdateReport> ListUpdates(uint32_t after, size_t limit) const;
  absl::StatusOr<PaperReport> GetPaper(absl::string_view id) const;

  // The present papers from index `next` on, with their waiting references,
  // until they fill about `max_bytes`. Advances `next`. Empty at the end. An
  // abstract that cannot be read is left out, and updates `status`.
  std::vector<PaperEvent> ExportPapers(PaperIndex& next, size_t max_bytes,
                                       absl::Status& status) const;
  // The most memory that an update, or the growth of a table, briefly adds.
  size_t WorkingBytes() const;

  // FailedPrecondition if a restore lost the event with this number.
  absl::Status CheckNotLost(uint64_t sequence) const;
  Version version() const;
  // Returns whether the version reached `version` within `timeout`.
  bool WaitFor(Version version, absl::Duration timeout) const;

 private:
  // Applies events from the front until one fires an update or a refresh, or
  // queries have waited long enough. Returns what the last one did.
  Applied ApplySome(absl::Span<const Event>& events,
                    std::vector<Receipt>& receipts);
  absl::Status ReadAbstract(uint64_t event, PaperEvent& paper) const;
  void RefreshTopics();
  // Returns the update's number.
  uint32_t Update();

  const EngineHooks hooks_;
  absl::Mutex writer_;
  // The holder of `writer_` reads the state without this, and needs it only to
  // make a change.
  mutable absl::Mutex mutex_;
  EngineState state_;
  bool updating_ = false;
  bool refreshing_ = false;
};

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_ENGINE_H_
