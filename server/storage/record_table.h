#ifndef CITECAST_SERVER_STORAGE_RECORD_TABLE_H_
#define CITECAST_SERVER_STORAGE_RECORD_TABLE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/types/span.h"

struct sqlite3;
struct sqlite3_stmt;

namespace citecast {

// Numbered records with checksums, in an SQLite file. Thread-safe.
class RecordTable {
 public:
  // Makes the file if need be. Opening and reading an existing one needs no
  // free space.
  static absl::StatusOr<std::unique_ptr<RecordTable>> Open(
      const std::filesystem::path& path);
  ~RecordTable();

  // Sets the records from `first` on, all or none, and syncs them. A full disk
  // is ResourceExhausted.
  absl::Status Put(uint64_t first, absl::Span<const std::string> records);

  // The records from `first` on, until they fill about `max_bytes`; none past
  // the last. A gap or a damaged record is DataLoss.
  absl::StatusOr<std::vector<std::string>> Read(uint64_t first,
                                                size_t max_bytes) const;

  uint64_t last() const { return last_; }

 private:
  explicit RecordTable(std::filesystem::path path) : path_(std::move(path)) {}
  absl::Status SetUp();
  absl::Status Insert(uint64_t first, absl::Span<const std::string> records);
  absl::Status Execute(const char* sql);
  absl::Status Prepare(const char* sql, sqlite3_stmt*& statement);
  absl::Status Check(int code) const;

  const std::filesystem::path path_;
  mutable absl::Mutex mutex_;
  sqlite3* db_ = nullptr;
  sqlite3_stmt* insert_ = nullptr;
  sqlite3_stmt* select_ = nullptr;
  std::atomic<uint64_t> last_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_RECORD_TABLE_H_
