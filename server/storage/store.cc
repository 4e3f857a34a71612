#include "server/storage/store.h"

#include <malloc.h>

#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "server/storage/records.h"
#include "server/storage/snapshots.h"
#include "server/support/log.h"

namespace citecast {
namespace {

constexpr size_t kReadBytes = 256 << 10;
constexpr size_t kHistoryInMemory = 50'000;  // Entries.
// Work beside which it costs little to give freed memory back.
constexpr absl::Duration kWorthTrimming = absl::Seconds(1);
// Outlasts the election of a stream's leader.
constexpr absl::Duration kReadBackFor = absl::Seconds(12);
constexpr absl::Duration kRetryAfter = absl::Milliseconds(250);

std::string Describe(const Event& event) {
  if (const auto* paper = std::get_if<PaperEvent>(&event.kind)) {
    return absl::StrCat("paper ", Quoted(paper->id));
  }
  if (const auto* citation = std::get_if<CitationEvent>(&event.kind)) {
    return absl::StrCat(Quoted(citation->citer), " cites ",
                        Quoted(citation->cited));
  }
  if (const auto* removal = std::get_if<RemovalEvent>(&event.kind)) {
    return absl::StrCat("a removal from ", Quoted(removal->id));
  }
  return "an update or a change of settings";
}

// A skip comes after the event that it is about.
absl::StatusOr<absl::flat_hash_set<uint64_t>> FindSkips(EventLog& log,
                                                        uint64_t first) {
  absl::flat_hash_set<uint64_t> skips;
  while (first <= log.last()) {
    ASSIGN_OR_RETURN(const std::vector<std::string> records,
                     log.Read(first, kReadBytes));
    for (const std::string& record : records) {
      if (const auto sequence = DecodeSkip(record)) skips.insert(*sequence);
    }
    first += records.size();
  }
  return skips;
}

absl::StatusOr<std::string> ReadAbstract(EventLog& log, uint64_t position) {
  ASSIGN_OR_RETURN(const std::vector<std::string> records,
                   log.Read(position, 0));
  const absl::StatusOr<Event> event =
      DecodeRecord(records.empty() ? "" : records[0]);
  const auto* paper =
      event.ok() ? std::get_if<PaperEvent>(&event->kind) : nullptr;
  if (paper != nullptr) return paper->abstract;
  return absl::DataLossError("the log does not belong to this snapshot");
}

// Tries again for as long as the shared log is unavailable.
absl::Status Persist(absl::FunctionRef<bool()> stop,
                     absl::FunctionRef<absl::Status()> attempt) {
  for (absl::Status last;; absl::SleepFor(kRetryAfter)) {
    absl::Status status = attempt();
    if (!absl::IsUnavailable(status)) return status;
    if (stop())
      return absl::CancelledError("stopped while waiting for the log");
    if (std::exchange(last, status) != status) {
      Log(Level::kWarning, "waiting for the log",
          {{"cause", status.message()}});
    }
  }
}

void Report(const UpdateReport& update, Metrics& metrics) {
  metrics.CountUpdate(update);
  if (update.status.ok()) {
    Log(Level::kInfo, "updated the model",
        {{"update", update.number},
         {"citations", update.citations},
         {"seconds", update.seconds}});
  } else {
    Log(Level::kWarning, "an update failed",
        {{"update", update.number}, {"cause", update.status.message()}});
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(StoreOptions options,
                                                   Metrics& metrics) {
  ASSIGN_OR_RETURN(std::unique_ptr<DataDirectory> directory,
                   DataDirectory::Open(options.directory));
  return absl::WrapUnique(
      new Store(std::move(options), std::move(directory), metrics));
}

Store::Store(StoreOptions options, std::unique_ptr<DataDirectory> directory,
             Metrics& metrics)
    : options_(std::move(options)),
      directory_(std::move(directory)),
      metrics_(metrics),
      guard_(directory_->path() / "crashes"),
      engine_({}, {.on_event =
                       [this](uint64_t sequence, const Event& event) {
                         CrashGuard::Applying(sequence);
                         if (options_.before_event && !event.skipped)
                           options_.before_event(event);
                       },
                   .on_update =
                       [this](const UpdateReport& update) {
                         Report(update, metrics_);
                       },
                   .history = &directory_->history(),
                   .read_abstract =
                       [this](uint64_t position) {
                         return ReadAbstract(directory_->log(), position);
                       }}) {}

absl::Status Store::Recover(absl::FunctionRef<bool()> stop) {
  const absl::MutexLock turn(&turn_);
  const absl::Time start = absl::Now();
  const uint64_t last = directory_->log().last();
  RETURN_IF_ERROR(Join(stop));
  ASSIGN_OR_RETURN(position_, LoadNewestSnapshot(directory_->path(), engine_));
  if (position_ > last) {
    return absl::DataLossError(absl::StrCat(
        "the log in ", directory_->path().string(), " ends at record ", last,
        ", but a snapshot shows that it had ", position_,
        "; restore a backup"));
  }
  snapshot_position_ = position_;
  snapshot_cost_ = absl::Now() - start;
  {
    const absl::MutexLock lock(&health_mutex_);
    health_.snapshot_sequence = engine_.GetStatus().sequence;
  }
  if (position_ == 0 && last > 1) {
    Log(Level::kWarning,
        "no snapshot can be read: relearning from the whole log",
        {{"records", last}});
  }
  const uint64_t replayed = last - position_;
  RETURN_IF_ERROR(Replay(stop));
  if (options_.shared == nullptr) {
    RETURN_IF_ERROR(Configure());
  } else {
    RETURN_IF_ERROR(Persist(stop, [&] {
      while (!stop()) {
        ASSIGN_OR_RETURN(const uint64_t message, Pull());
        if (message == 0) return Configure();
      }
      return absl::CancelledError("stopped while catching up");
    }));
  }
  RETURN_IF_ERROR(directory_->Finish());
  Log(Level::kInfo, "recovered",
      {{"papers", engine_.GetStatus().papers},
       {"replayed", replayed},
       {"seconds", absl::ToDoubleSeconds(absl::Now() - start)}});
  return absl::OkStatus();
}

absl::Status Store::Join(absl::FunctionRef<bool()> stop) {
  const auto last = LastStamp(directory_->log());
  // A single server can do without a damaged record that a snapshot covers.
  if (options_.shared != nullptr) RETURN_IF_ERROR(last.status());
  const std::optional<storage::Stamp> stamp = last.value_or(std::nullopt);
  if (options_.shared != nullptr && (stamp || directory_->log().last() == 0)) {
    return Persist(stop, [&] { return options_.shared->Join(stamp); });
  }
  if (options_.shared == nullptr && !stamp) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(directory_->path().string(),
                   stamp ? " belongs to a replica: give --log, or restore its "
                           "backup to run it alone"
                         : " has events that are not on the stream: move them "
                           "there with --move-to-log"));
}

absl::StatusOr<bool> Store::Follow() {
  const absl::MutexLock turn(&turn_);
  ASSIGN_OR_RETURN(const uint64_t message, Pull());
  return message != 0;
}

absl::StatusOr<uint64_t> Store::Pull(std::vector<Receipt>* receipts) {
  const absl::StatusOr<std::optional<SharedLog::Message>> next =
      options_.shared->Next();
  if (!next.ok()) {
    NoteWrite(next.status());
    return next.status();
  }
  const std::optional<SharedLog::Message>& message = *next;
  if (message) {
    if (!message->records.empty()) RETURN_IF_ERROR(Append(message->records));
    options_.shared->Advance(*message);
  } else if (health().blocking_event != 0) {
    return 0;
  }
  absl::Status status =
      directory_->log().last() > 0 ? directory_->Finish() : absl::OkStatus();
  if (status.ok()) status = Replay([] { return false; }, receipts);
  NoteWrite(status);
  RETURN_IF_ERROR(status);
  return message ? message->stamp.message() : 0;
}

absl::StatusOr<std::vector<Receipt>> Store::ReadBack(
    const SharedLog::Published& sent) {
  absl::Duration waited;
  while (options_.shared->sequence() < sent.sequence && waited < kReadBackFor) {
    const absl::Time start = absl::Now();
    std::vector<Receipt> receipts;
    const absl::StatusOr<uint64_t> pulled = Pull(&receipts);
    if (!pulled.ok() && !absl::IsUnavailable(pulled.status()))
      return pulled.status();
    if (pulled.value_or(0) == sent.id) return receipts;
    if (pulled.value_or(0) != 0) continue;
    absl::SleepFor(kRetryAfter);
    waited += absl::Now() - start;
  }
  return absl::UnavailableError(
      "NATS took the events, but does not show them; send them again");
}

absl::StatusOr<Engine::Submitted> Store::Share(
    absl::Span<const std::string> records) {
  // A replica that cannot follow must not add to the stream.
  if (!health().writable.ok()) RETURN_IF_ERROR(Pull().status());
  Engine::Submitted submitted;
  while (!records.empty()) {
    ASSIGN_OR_RETURN(const SharedLog::Published sent,
                     options_.shared->Publish(records));
    records.remove_prefix(sent.records);
    ASSIGN_OR_RETURN(const std::vector<Receipt> receipts, ReadBack(sent));
    if (const Health now = health(); now.blocking_event != 0)
      return now.writable;
    submitted.receipts.insert(submitted.receipts.end(),
                              receipts.end() - sent.records, receipts.end());
  }
  submitted.sequence = engine_.version().sequence;
  return submitted;
}

absl::Status Store::Replay(absl::FunctionRef<bool()> stop,
                           std::vector<Receipt>* receipts) {
  EventLog& log = directory_->log();
  ASSIGN_OR_RETURN(const auto skips, FindSkips(log, position_ + 1));
  uint64_t sequence = engine_.GetStatus().sequence;
  while (position_ < log.last()) {
    ASSIGN_OR_RETURN(const std::vector<std::string> records,
                     log.Read(position_ + 1, kReadBytes));
    for (const std::string& record : records) {
      if (stop()) return absl::CancelledError("stopped while replaying");
      ASSIGN_OR_RETURN(Event event, DecodeRecord(record));
      event.skipped = skips.contains(++sequence);
      if (sequence == guard_.twice_fatal() && !event.skipped) {
        SetWritable(
            absl::FailedPreconditionError(absl::StrCat(
                "the server is read-only: event ", sequence, " (",
                Describe(event), ") has crashed it twice; `citecast skip ",
                sequence, "` gives it up")),
            sequence);
        return absl::OkStatus();
      }
      Engine::Submitted submitted = Apply({&event, 1});
      sequence = submitted.sequence;
      if (receipts != nullptr)
        receipts->push_back(std::move(submitted.receipts[0]));
    }
    Snapshot(Moment::kBusy, [] { return false; });
  }
  SetWritable(absl::OkStatus());
  return absl::OkStatus();
}

absl::Status Store::Configure() {
  if (health().blocking_event != 0) return absl::OkStatus();
  const ModelSettings stored = engine_.GetModel().settings;
  ModelSettings wanted = stored;
  options_.configure(wanted);
  if (wanted == stored && position_ > 0) return absl::OkStatus();
  RETURN_IF_ERROR(engine_.CheckSettings(wanted));
  const Event event{SettingsEvent{wanted}};
  if (options_.shared != nullptr) return Share({EncodeRecord(event)}).status();
  RETURN_IF_ERROR(Append({EncodeRecord(event)}));
  Log(Level::kInfo, "logged the model settings",
      {{"sequence", Apply({event}).sequence}});
  return absl::OkStatus();
}

absl::StatusOr<Engine::Submitted> Store::Commit(
    absl::Span<const std::string> records, absl::Span<const Event> events) {
  const absl::MutexLock turn(&turn_);
  if (const Health now = health(); now.blocking_event != 0) return now.writable;
  if (options_.shared != nullptr && !records.empty()) return Share(records);
  if (!records.empty()) RETURN_IF_ERROR(Append(records));
  return Apply(events);
}

absl::Status Store::CheckSize(const std::string& record) const {
  return options_.shared == nullptr ? absl::OkStatus()
                                    : options_.shared->CheckSize(record);
}

absl::Status Store::Skip(uint64_t sequence) {
  const absl::MutexLock turn(&turn_);
  const uint64_t blocking = health().blocking_event;
  if (blocking == 0 || sequence != blocking) {
    return absl::FailedPreconditionError(
        absl::StrCat("sequence: only an event that has crashed the server "
                     "twice can be skipped, and ",
                     blocking == 0 ? "there is none"
                                   : absl::StrCat("that is event ", blocking)));
  }
  Log(Level::kWarning, "skipping an event", {{"sequence", sequence}});
  if (options_.shared != nullptr) {
    RETURN_IF_ERROR(Share({EncodeSkip(sequence)}).status());
  } else {
    RETURN_IF_ERROR(directory_->log().Append({EncodeSkip(sequence)}).status());
    RETURN_IF_ERROR(Replay([] { return false; }));
  }
  return Configure();
}

absl::Status Store::Append(absl::Span<const std::string> records) {
  const absl::Time start = absl::Now();
  absl::Status status = directory_->log().Append(records).status();
  if (status.ok()) metrics_.CountSync(absl::Now() - start);
  NoteWrite(status);
  return status;
}

Engine::Submitted Store::Apply(absl::Span<const Event> events) {
  const absl::Time start = absl::Now();
  Engine::Submitted submitted = engine_.Apply(events);
  CrashGuard::Applying(0);
  position_ += events.size();
  const absl::Duration work = absl::Now() - start;
  unsaved_work_ += work;
  // Or what a refresh replaced, and an update's samples, would stay resident.
  untrimmed_work_ += work;
  if (untrimmed_work_ > kWorthTrimming) {
    malloc_trim(0);
    untrimmed_work_ = absl::ZeroDuration();
  }
  return submitted;
}

bool Store::ConsiderSnapshot(Moment moment,
                             absl::FunctionRef<bool()> give_way) {
  const absl::MutexLock turn(&turn_);
  return Snapshot(moment, give_way);
}

bool Store::Snapshot(Moment moment, absl::FunctionRef<bool()> give_way) {
  if (directory_->history().waiting() > kHistoryInMemory &&
      health().writable.ok()) {
    directory_->history()
        .Flush()
        .IgnoreError();  // The next snapshot reports it.
  }
  absl::Duration worth;
  if (moment == Moment::kBusy) {
    worth = std::max(options_.snapshot_after, 10 * snapshot_cost_);
  } else if (moment == Moment::kIdle) {
    worth = std::max(options_.snapshot_after / 20, snapshot_cost_);
  }
  if (position_ == snapshot_position_ || unsaved_work_ < worth) return true;

  const absl::Time start = absl::Now();
  // A replay from the snapshot will not make the history before it again.
  absl::Status status = directory_->history().Flush();
  if (status.ok())
    status = WriteSnapshot(directory_->path(), position_, engine_, give_way);
  if (absl::IsCancelled(status)) return false;
  malloc_trim(0);  // Growing tables leave much that is unused.
  snapshot_cost_ = absl::Now() - start;
  // After a failure too, so that a full disk is not tried over and over.
  unsaved_work_ = absl::ZeroDuration();
  metrics_.CountSnapshot(status.ok());
  if (!status.ok()) {
    Log(Level::kWarning, "a snapshot failed", {{"cause", status.message()}});
    return true;
  }
  snapshot_position_ = position_;
  const uint64_t sequence = engine_.GetStatus().sequence;
  Log(Level::kInfo, "took a snapshot",
      {{"sequence", sequence},
       {"seconds", absl::ToDoubleSeconds(snapshot_cost_)}});
  const absl::MutexLock lock(&health_mutex_);
  health_.snapshot_sequence = sequence;
  return true;
}

Store::Health Store::health() const {
  const absl::MutexLock lock(&health_mutex_);
  return health_;
}

void Store::NoteWrite(const absl::Status& status) {
  if (health().blocking_event == 0) SetWritable(status);
}

void Store::SetWritable(absl::Status status, uint64_t blocking_event) {
  const absl::MutexLock lock(&health_mutex_);
  if (status != health_.writable) {
    Log(status.ok() ? Level::kInfo : Level::kError,
        status.ok() ? "taking writes again" : status.message());
  }
  health_.cut_off = options_.shared != nullptr && absl::IsDataLoss(status);
  health_.writable = std::move(status);
  health_.blocking_event = blocking_event;
}

}  // namespace citecast
