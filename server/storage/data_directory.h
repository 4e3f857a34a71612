#ifndef CITECAST_SERVER_STORAGE_DATA_DIRECTORY_H_
#define CITECAST_SERVER_STORAGE_DATA_DIRECTORY_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "server/storage/disk_history.h"
#include "server/storage/event_log.h"

namespace citecast {

// The version of a data directory, and of a backup, that this build writes.
inline constexpr int kFormat = 1;

// A directory that has this file is being restored, or never finished.
inline constexpr const char* kRestoringFile = "RESTORING";

// Refuses a format that is newer than this build. `what` holds it.
absl::Status CheckFormat(int format, const std::filesystem::path& what);

// A data directory and its log, locked against other servers while this lives.
class DataDirectory {
 public:
  // Makes the directory if need be. An error names the cause.
  static absl::StatusOr<std::unique_ptr<DataDirectory>> Open(
      const std::filesystem::path& path);
  ~DataDirectory();

  // Records the format. Until then a new directory counts as unfinished, and
  // opens again only if its log holds no more than its settings.
  absl::Status Finish();

  const std::filesystem::path& path() const { return path_; }
  EventLog& log() const { return *log_; }
  DiskHistory& history() const { return *history_; }

 private:
  explicit DataDirectory(std::filesystem::path path) : path_(std::move(path)) {}
  absl::Status Lock();
  absl::Status OpenLog();

  const std::filesystem::path path_;
  int lock_ = -1;
  int format_ = 0;  // 0 until recorded.
  std::unique_ptr<EventLog> log_;
  std::unique_ptr<DiskHistory> history_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_DATA_DIRECTORY_H_
