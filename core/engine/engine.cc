#include "core/engine/engine.h"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "Eigen/Core"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "core/engine/saved_state.h"
#include "core/engine/topic_refresh.h"
#include "core/learning/update.h"
#include "core/ranking/rank.h"

namespace citecast {
namespace {

// Queries wait for at most this many events.
constexpr size_t kEventsPerTurn = 16;
constexpr size_t kUpdatesKept = 10'000;
constexpr size_t kUpdatesInScorecard = 10;

// The rows that the extended model draws for one head.
size_t SampleBytes(const EngineState& state) {
  if (!state.settings.extended()) return 0;
  const size_t papers = state.library.papers.size();
  const size_t rows = state.settings.sample == 0
                          ? papers
                          : std::min<size_t>(papers, state.settings.sample);
  return state.pending.observations() * (rows + kBlockRows) *
         state.model.draft().beta.size() * sizeof(float);
}

}  // namespace

Engine::Engine(const ModelSettings& settings, EngineHooks hooks)
    : hooks_(std::move(hooks)) {
  // Eigen would split its sums by the caches that it finds, and so round
  // differently on different processors.
  static const bool kFixed =
      (Eigen::setCpuCacheSizes(32 << 10, 512 << 10, 4 << 20), true);
  (void)kFixed;
  ApplyEvent({SettingsEvent{settings}}, {}, state_);
  state_.sequence = state_.events = 0;
}

Engine::Submitted Engine::Apply(absl::Span<const Event> events) {
  const absl::MutexLock turn(&writer_);
  Submitted submitted;
  submitted.receipts.reserve(events.size());
  while (!events.empty()) {
    const Applied last = ApplySome(events, submitted.receipts);
    if (last.fires_refresh) RefreshTopics();
    if (last.fires_update) submitted.receipts.back().update = Update();
  }
  submitted.sequence = state_.sequence;
  return submitted;
}

Applied Engine::ApplySome(absl::Span<const Event>& events,
                          std::vector<Receipt>& receipts) {
  const absl::MutexLock lock(&mutex_);
  Applied applied;
  for (size_t i = 0; i < kEventsPerTurn && !events.empty(); ++i) {
    if (hooks_.on_event) hooks_.on_event(state_.sequence + 1, events.front());
    applied = ApplyEvent(events.front(), hooks_.on_citing, state_);
    events.remove_prefix(1);
    receipts.push_back(applied.receipt);
    if (applied.fires_update || applied.fires_refresh) break;
  }
  updating_ = applied.fires_update;
  refreshing_ = applied.fires_refresh;
  CatchUp(state_);
  return applied;
}

void Engine::RefreshTopics() {
  Refreshed refreshed = ComputeRefresh(state_);
  const absl::MutexLock lock(&mutex_);
  InstallRefresh(refreshed, state_);
  refreshing_ = false;
}

uint32_t Engine::Update() {
  const absl::Time start = absl::Now();
  Batch batch = state_.pending.ToBatch();
  const size_t observations = batch.observations.size();
  absl::StatusOr<UpdateResult> result =
      state_.settings.extended()
          ? UpdateExtendedModel(state_.scene(), batch)
          : UpdatePaperModel(state_.scene(), std::move(batch));
  const UpdateReport report{
      .number = state_.updates.empty() ? 1 : state_.updates.back().number + 1,
      .sequence = state_.sequence,
      .library_time = *state_.library.timeline.now(),
      .observations = observations,
      .citations = state_.pending.citations(),
      .progress = result.ok() ? result->progress : UpdateProgress{},
      .seconds = absl::ToDoubleSeconds(absl::Now() - start),
      .status = result.status()};

  if (hooks_.on_update) hooks_.on_update(report);
  HistoryChange history;
  if (result.ok() && result->topics && hooks_.history != nullptr) {
    history = RecordHistory(report.number, *result, state_.library,
                            state_.history, *hooks_.history);
  }

  // Swaps, so that what is replaced is freed after the lock is.
  PendingBatch spent;
  const absl::MutexLock lock(&mutex_);
  if (result.ok()) {
    state_.model = std::move(result->model);
    if (result->topics && result->moved.empty()) {
      std::swap(state_.features.topics.exact(), *result->topics);
    } else if (result->topics) {
      state_.features.topics.Scatter(result->moved, *result->topics);
    }
  }
  state_.history.Apply(history);
  std::swap(state_.pending, spent);
  state_.updates.push_back(report);
  if (state_.updates.size() > kUpdatesKept) state_.updates.pop_front();
  updating_ = false;
  return report.number;
}

std::optional<Receipt> Engine::Recall(const Fingerprint& fingerprint) const {
  const absl::ReaderMutexLock lock(&mutex_);
  return citecast::Recall(fingerprint, state_);
}

absl::Status Engine::CheckSettings(const ModelSettings& settings) const {
  const absl::ReaderMutexLock lock(&mutex_);
  return citecast::CheckSettings(settings, state_);
}

absl::StatusOr<uint64_t> Engine::Save(std::ostream& out) {
  const absl::MutexLock turn(&writer_);
  RETURN_IF_ERROR(SaveState(state_, out));
  return state_.sequence;
}

absl::Status Engine::Load(std::istream& in) {
  ASSIGN_OR_RETURN(EngineState loaded, LoadState(in));
  const absl::MutexLock turn(&writer_);
  const absl::MutexLock lock(&mutex_);
  state_ = std::move(loaded);
  return absl::OkStatus();
}

absl::StatusOr<Ranking> Engine::Rank(const Query& query) const {
  const absl::ReaderMutexLock lock(&mutex_);
  ASSIGN_OR_RETURN(Ranking ranking, citecast::Rank(state_.scene(), query));
  ranking.sequence = state_.sequence;
  return ranking;
}

StatusReport Engine::GetStatus() const {
  const absl::ReaderMutexLock lock(&mutex_);
  const Library& library = state_.library;
  StatusReport status{.papers = library.present_papers,
                      .citations = library.graph.citations(),
                      .model_version = state_.model.version,
                      .sequence = state_.sequence,
                      .pending_citations = state_.pending.citations(),
                      .q = state_.settings.q,
                      .waiting_references = library.waiting.size(),
                      .library_time = library.timeline.now(),
                      .topics = library.topics,
                      .updating = updating_,
                      .refreshing = refreshing_,
                      .refreshes = state_.refreshes.count,
                      .references = state_.references};
  for (const Head& head : state_.model.heads) {
    status.model_checksum = XXH3_64bits_withSeed(
        head.beta.data(), head.beta.size() * sizeof(double),
        status.model_checksum);
  }
  if (!state_.updates.empty()) {
    status.updates = state_.updates.back().number;
    status.last_update = state_.updates.back().status;
  }
  const size_t recent = std::min(state_.updates.size(), kUpdatesInScorecard);
  for (size_t i = state_.updates.size() - recent; i < state_.updates.size();
       ++i) {
    status.held_out += state_.updates[i].progress.held_out;
    status.baseline += state_.updates[i].progress.baseline;
  }
  return status;
}

ModelReport Engine::GetModel() const {
  const absl::ReaderMutexLock lock(&mutex_);
  return {state_.settings, state_.model, state_.model.FeatureNames()};
}

std::vector<UpdateReport> Engine::ListUpdates(uint32_t after,
                                              size_t limit) const {
  const absl::ReaderMutexLock lock(&mutex_);
  auto first = state_.updates.end();
  for (; limit > 0 && first != state_.updates.begin(); --limit, --first) {
    if (std::prev(first)->number <= after) break;
  }
  return {first, state_.updates.end()};
}

size_t Engine::WorkingBytes() const {
  // A table that doubles holds its old and new rows at once, and so does a
  // refresh. In the `paper` model an update also copies the topics twice and
  // the link features three times.
  constexpr size_t kTableBytesPerPaper = 200;
  const absl::ReaderMutexLock lock(&mutex_);
  const size_t topics = state_.library.topics;
  const size_t copies = state_.settings.extended()
                            ? topics * sizeof(uint16_t)
                            : (2 * topics + 3 * (kLinks + 1)) * sizeof(float);
  return state_.library.papers.size() * (copies + kTableBytesPerPaper) +
         SampleBytes(state_) + 2 * state_.seen.size() * sizeof(Fingerprint) +
         3 * state_.pending.PastBytes();
}

absl::Status Engine::CheckNotLost(uint64_t sequence) const {
  const absl::ReaderMutexLock lock(&mutex_);
  for (const auto& [last_kept, resumed] : state_.lost) {
    if (last_kept < sequence && sequence < resumed) {
      return absl::FailedPreconditionError(absl::StrCat(
          "min_sequence: event ", sequence,
          " was lost when the server was restored from a backup that ends at ",
          last_kept, "; send the later events again"));
    }
  }
  return absl::OkStatus();
}

Version Engine::version() const {
  const absl::ReaderMutexLock lock(&mutex_);
  return {state_.sequence, state_.model.version};
}

bool Engine::WaitFor(Version version, absl::Duration timeout) const {
  const auto reached = [&] {
    return !(Version{state_.sequence, state_.model.version} < version);
  };
  const bool result =
      mutex_.ReaderLockWhenWithTimeout(absl::Condition(&reached), timeout);
  mutex_.ReaderUnlock();
  return result;
}

}  // namespace citecast
