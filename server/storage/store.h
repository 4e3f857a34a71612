#ifndef CITECAST_SERVER_STORAGE_STORE_H_
#define CITECAST_SERVER_STORAGE_STORE_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "core/engine/engine.h"
#include "server/storage/crash_guard.h"
#include "server/storage/data_directory.h"
#include "server/storage/shared_log.h"
#include "server/support/metrics.h"

namespace citecast {

struct StoreOptions {
  std::filesystem::path directory;
  // How much replay work may build up before a snapshot.
  absl::Duration snapshot_after = absl::Seconds(2);
  // Changes the stored model settings, or the defaults, to those wanted.
  std::function<void(ModelSettings&)> configure = [](ModelSettings&) {};
  // Makes the store a replica. Borrowed.
  SharedLog* shared = nullptr;
  // Lets a test crash on an event.
  std::function<void(const Event&)> before_event;
};

// An engine that follows a durable log. Thread-safe; changes take turns.
class Store {
 public:
  // Locks the directory. The engine is empty until Recover().
  static absl::StatusOr<std::unique_ptr<Store>> Open(StoreOptions options,
                                                     Metrics& metrics);

  // Loads a snapshot, replays the log, and logs the settings if they changed.
  // It stops short, read-only, at an event that has crashed the server twice.
  // A replica also catches up with the shared log, and waits for it if need be.
  // Cancelled once `stop` returns true.
  absl::Status Recover(absl::FunctionRef<bool()> stop);

  // Makes valid events durable, then applies them. `records` are their
  // encodings.
  absl::StatusOr<Engine::Submitted> Commit(
      absl::Span<const std::string> records, absl::Span<const Event> events);

  // Whether the log can hold this record.
  absl::Status CheckSize(const std::string& record) const;

  // Applies the next message of the shared log, and says whether there was one.
  // After a failure the store is read-only until this succeeds.
  absl::StatusOr<bool> Follow();

  // Gives up the event that makes the store read-only, and replays the rest.
  absl::Status Skip(uint64_t sequence);

  enum class Moment { kBusy, kIdle, kStopping };
  // Takes a snapshot if one is worth its cost. A failure is only logged, since
  // the log has everything. Returns false if it left off because `give_way`
  // said so.
  bool ConsiderSnapshot(
      Moment moment, absl::FunctionRef<bool()> give_way = [] { return false; });

  struct Health {
    uint64_t blocking_event = 0;
    absl::Status writable;  // Why the last write failed, or the next would.
    uint64_t snapshot_sequence = 0;
    bool cut_off = false;  // The shared log has lost what this replica needs.
  };
  Health health() const;

  const Engine& engine() const { return engine_; }
  const DataDirectory& directory() const { return *directory_; }

 private:
  Store(StoreOptions options, std::unique_ptr<DataDirectory> directory,
        Metrics& metrics);

  // These need `turn_`.
  absl::Status Replay(absl::FunctionRef<bool()> stop,
                      std::vector<Receipt>* receipts = nullptr);
  absl::Status Join(absl::FunctionRef<bool()> stop);
  // Returns the id of the message that it applied, or 0.
  absl::StatusOr<uint64_t> Pull(std::vector<Receipt>* receipts = nullptr);
  // Applies the shared log up to that message, whose receipts come last.
  absl::StatusOr<std::vector<Receipt>> ReadBack(
      const SharedLog::Published& sent);
  // Publishes the records, and applies the shared log up to them.
  absl::StatusOr<Engine::Submitted> Share(
      absl::Span<const std::string> records);
  absl::Status Configure();
  absl::Status Append(absl::Span<const std::string> records);
  Engine::Submitted Apply(absl::Span<const Event> events);
  bool Snapshot(Moment moment, absl::FunctionRef<bool()> give_way);

  // A blocking event stays the reason that is given.
  void NoteWrite(const absl::Status& status);
  void SetWritable(absl::Status status, uint64_t blocking_event = 0);

  const StoreOptions options_;
  const std::unique_ptr<DataDirectory> directory_;
  Metrics& metrics_;
  CrashGuard guard_;
  Engine engine_;

  absl::Mutex turn_;
  uint64_t position_ = 0;  // Of the last record applied.
  uint64_t snapshot_position_ = 0;
  absl::Duration unsaved_work_;
  absl::Duration untrimmed_work_;  // Since freed memory was last given back.
  absl::Duration snapshot_cost_;

  mutable absl::Mutex health_mutex_;
  Health health_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_STORE_H_
