#ifndef CITECAST_SERVER_STORAGE_SQLITE_LOG_H_
#define CITECAST_SERVER_STORAGE_SQLITE_LOG_H_

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "server/storage/event_log.h"
#include "server/storage/record_table.h"

namespace citecast {

// The log of a single server.
class SqliteLog final : public EventLog {
 public:
  // SQLite takes damage in its write-ahead file for an unfinished commit, and
  // drops all after it. So the length is also noted in `length_file`, and a log
  // shorter than that is DataLoss.
  static absl::StatusOr<std::unique_ptr<EventLog>> Open(
      const std::filesystem::path& file,
      const std::filesystem::path& length_file);

  absl::StatusOr<uint64_t> Append(
      absl::Span<const std::string> records) override;
  absl::StatusOr<std::vector<std::string>> Read(uint64_t first,
                                                size_t max_bytes) override {
    return table_->Read(first, max_bytes);
  }
  uint64_t last() const override { return table_->last(); }

 private:
  absl::Mutex appending_;
  std::unique_ptr<RecordTable> table_;
  std::fstream length_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_SQLITE_LOG_H_
