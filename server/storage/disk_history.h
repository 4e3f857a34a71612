#ifndef CITECAST_SERVER_STORAGE_DISK_HISTORY_H_
#define CITECAST_SERVER_STORAGE_DISK_HISTORY_H_

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "core/history/history_store.h"
#include "server/storage/record_table.h"

namespace citecast {

// The topic history on disk. A replay makes it again, so it need only be
// durable up to the newest snapshot, and new entries wait in memory until
// Flush().
class DiskHistory final : public HistoryStore {
 public:
  explicit DiskHistory(std::unique_ptr<RecordTable> table)
      : table_(std::move(table)) {}

  void Put(uint64_t first, std::vector<std::string> entries) override;
  absl::StatusOr<std::string> Get(uint64_t position) const override;

  // After an error the entries still wait.
  absl::Status Flush();
  size_t waiting() const;

  RecordTable& table() const { return *table_; }

 private:
  const std::unique_ptr<RecordTable> table_;
  mutable absl::Mutex mutex_;
  uint64_t first_waiting_ = 0;
  std::vector<std::string> waiting_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_DISK_HISTORY_H_
