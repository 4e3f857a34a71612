#include "server/storage/record_table.h"

#include <sqlite3.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "server/storage/files.h"

namespace citecast {
namespace {

// An exclusive lock keeps the write-ahead index in memory, not in a file that a
// full disk could not grow.
constexpr const char* kSetUp = R"(
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA page_size = 8192;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE IF NOT EXISTS log (
    position INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, record BLOB NOT NULL);
)";

int64_t Checksum(uint64_t position, absl::string_view record) {
  return static_cast<int64_t>(
      XXH3_64bits_withSeed(record.data(), record.size(), position));
}

}  // namespace

absl::StatusOr<std::unique_ptr<RecordTable>> RecordTable::Open(
    const std::filesystem::path& path) {
  auto table = absl::WrapUnique(new RecordTable(path));
  RETURN_IF_ERROR(table->SetUp());
  return table;
}

RecordTable::~RecordTable() {
  for (sqlite3_stmt* statement : {insert_, select_})
    sqlite3_finalize(statement);
  sqlite3_close(db_);
}

absl::Status RecordTable::SetUp() {
  RETURN_IF_ERROR(Check(sqlite3_open(path_.c_str(), &db_)));
  if (sqlite3_db_readonly(db_, "main") == 1) return Check(SQLITE_READONLY);
  // A process killed while syncing leaves records that are readable, and so
  // will be vouched for, but not yet durable.
  Sync(path_.string() + "-wal").IgnoreError();
  RETURN_IF_ERROR(Execute(kSetUp));
  RETURN_IF_ERROR(Prepare("REPLACE INTO log VALUES (?, ?, ?)", insert_));
  RETURN_IF_ERROR(
      Prepare("SELECT * FROM log WHERE position >= ? ORDER BY 1", select_));
  sqlite3_stmt* last = nullptr;
  const absl::Cleanup finalize = [&] { sqlite3_finalize(last); };
  RETURN_IF_ERROR(Prepare("SELECT max(position) FROM log", last));
  RETURN_IF_ERROR(Check(sqlite3_step(last)));
  last_ = sqlite3_column_int64(last, 0);
  return absl::OkStatus();
}

absl::Status RecordTable::Put(uint64_t first,
                              absl::Span<const std::string> records) {
  const absl::MutexLock lock(&mutex_);
  absl::Status status = Insert(first, records);
  if (status.ok()) {
    last_ = std::max<uint64_t>(last_, first + records.size() - 1);
  } else {
    Execute("ROLLBACK").IgnoreError();  // SQLite may have done so itself.
  }
  return status;
}

absl::StatusOr<std::vector<std::string>> RecordTable::Read(
    uint64_t first, size_t max_bytes) const {
  const absl::MutexLock lock(&mutex_);
  const absl::Cleanup reset = [&] { sqlite3_reset(select_); };
  sqlite3_bind_int64(select_, 1, static_cast<int64_t>(first));
  std::vector<std::string> records;
  size_t bytes = 0;
  for (uint64_t position = first; position <= last_; ++position) {
    RETURN_IF_ERROR(Check(sqlite3_step(select_)));
    const auto* data =
        static_cast<const char*>(sqlite3_column_blob(select_, 2));
    const absl::string_view record(data, sqlite3_column_bytes(select_, 2));
    // The position seeds the checksum, so this also finds a gap.
    if (sqlite3_column_int64(select_, 1) != Checksum(position, record)) {
      return absl::DataLossError(
          absl::StrCat("record ", position, " of ", path_.string(),
                       " is damaged or missing; export the library if the "
                       "server still runs, or else restore a backup"));
    }
    bytes += records.emplace_back(record).size();
    if (bytes >= max_bytes) break;
  }
  return records;
}

absl::Status RecordTable::Insert(uint64_t first,
                                 absl::Span<const std::string> records) {
  RETURN_IF_ERROR(Execute("BEGIN"));
  uint64_t position = first;
  for (const std::string& record : records) {
    const absl::Cleanup reset = [&] { sqlite3_reset(insert_); };
    sqlite3_bind_int64(insert_, 1, static_cast<int64_t>(position));
    sqlite3_bind_int64(insert_, 2, Checksum(position++, record));
    sqlite3_bind_blob64(insert_, 3, record.data(), record.size(),
                        SQLITE_STATIC);
    RETURN_IF_ERROR(Check(sqlite3_step(insert_)));
  }
  return Execute("COMMIT");
}

absl::Status RecordTable::Execute(const char* sql) {
  return Check(sqlite3_exec(db_, sql, nullptr, nullptr, nullptr));
}

absl::Status RecordTable::Prepare(const char* sql, sqlite3_stmt*& statement) {
  return Check(sqlite3_prepare_v2(db_, sql, -1, &statement, nullptr));
}

absl::Status RecordTable::Check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
    return absl::OkStatus();
  const int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN
                        ? sqlite3_system_errno(db_)
                        : 0;
  if (code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the disk is full, so nothing can be added to ",
                     path_.string(), "; writes resume once there is space"));
  }
  return {code == SQLITE_CORRUPT || code == SQLITE_NOTADB
              ? absl::StatusCode::kDataLoss
              : absl::StatusCode::kInternal,
          absl::StrCat(path_.string(), ": ", sqlite3_errstr(code),
                       cause == 0 ? "" : ": ",
                       cause == 0 ? "" : std::strerror(cause))};
}

}  // namespace citecast
