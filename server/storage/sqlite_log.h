#ifndef CITECAST_SERVER_STORAGE_SQLITE_LOG_H_
#define CITECAST_SERVER_STORAGE_SQLITE_LOG_H_

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "core/base/status_macros.h"
#include "server/storage/event_log.h"
#include "server/storage/record_table.h"

namespace citecast {

// The log of a single server.
class SqliteLog final : public EventLog {
 public:
  explicit SqliteLog(std::unique_ptr<RecordTable> table)
      : table_(std::move(table)) {}

  absl::StatusOr<uint64_t> Append(
      absl::Span<const std::string> records) override {
    const absl::MutexLock lock(&appending_);
    RETURN_IF_ERROR(table_->Put(last() + 1, records));
    return last();
  }

  absl::StatusOr<std::vector<std::string>> Read(uint64_t first,
                                                size_t max_bytes) override {
    return table_->Read(first, max_bytes);
  }

  uint64_t last() const override { return table_->last(); }

 private:
  absl::Mutex appending_;
  const std::unique_ptr<RecordTable> table_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_SQLITE_LOG_H_
