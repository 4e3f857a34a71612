#include "server/storage/sqlite_log.h"

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace citecast {

absl::StatusOr<std::unique_ptr<EventLog>> SqliteLog::Open(
    const std::filesystem::path& file,
    const std::filesystem::path& length_file) {
  auto log = std::make_unique<SqliteLog>();
  ASSIGN_OR_RETURN(log->table_, RecordTable::Open(file));
  std::ofstream(length_file, std::ios::app).flush();  // Makes it if need be.
  log->length_.open(length_file);
  uint64_t acknowledged = 0;
  log->length_ >> acknowledged;
  if (acknowledged <= log->last()) return log;
  return absl::DataLossError(absl::StrCat(
      file.string(), " has ", log->last(), " records, but ", acknowledged,
      " were acknowledged; restore a backup, or delete ", length_file.string(),
      " to go on without the rest"));
}

absl::StatusOr<uint64_t> SqliteLog::Append(
    absl::Span<const std::string> records) {
  const absl::MutexLock lock(&appending_);
  RETURN_IF_ERROR(table_->Put(last() + 1, records));
  // It needs no sync, and may fail: a note that lags only checks less.
  length_.clear();
  length_.seekp(0) << last() << std::endl;
  return last();
}

}  // namespace citecast
