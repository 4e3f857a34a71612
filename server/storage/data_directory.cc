#include "server/storage/data_directory.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "absl/memory/memory.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "server/storage/files.h"
#include "server/storage/sqlite_log.h"

namespace citecast {

namespace fs = std::filesystem;

absl::Status CheckFormat(int format, const fs::path& what) {
  if (format <= kFormat) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(what.string(), " has format ", format,
                   ", from a newer Citecast; version ", CITECAST_VERSION,
                   " reads up to format ", kFormat));
}

absl::StatusOr<std::unique_ptr<DataDirectory>> DataDirectory::Open(
    const fs::path& path) {
  auto directory = absl::WrapUnique(new DataDirectory(path));
  RETURN_IF_ERROR(directory->Lock());
  RETURN_IF_ERROR(directory->OpenLog());
  ASSIGN_OR_RETURN(auto history, RecordTable::Open(path / "history.sqlite"));
  directory->history_ = std::make_unique<DiskHistory>(std::move(history));
  return directory;
}

DataDirectory::~DataDirectory() {
  log_.reset();
  history_.reset();
  if (lock_ >= 0) close(lock_);
}

absl::Status DataDirectory::Lock() {
  std::error_code error;
  if (fs::create_directories(path_, error)) RETURN_IF_ERROR(Sync(path_ / ".."));
  if (error) {
    errno = error.value();
    return FileError("create the data directory", path_);
  }
  if (access(path_.c_str(), R_OK | W_OK | X_OK) != 0) {
    return FileError("write to the data directory", path_);
  }
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) == 0)
    return absl::OkStatus();
  if (errno != EWOULDBLOCK) return FileError("lock the data directory", path_);
  return absl::FailedPreconditionError(
      absl::StrCat("the data directory ", path_.string(),
                   " is locked: another server is using it"));
}

absl::Status DataDirectory::OpenLog() {
  const fs::path format_file = path_ / "FORMAT";
  const fs::path log_file = path_ / "log.sqlite";
  if (access((path_ / kRestoringFile).c_str(), F_OK) == 0) {
    return absl::DataLossError(absl::StrCat(
        path_.string(),
        " holds an unfinished restore; empty it, and restore again"));
  }
  if (std::ifstream in(format_file); in) {
    if (!(in >> format_) || format_ < 1) {
      return absl::DataLossError(absl::StrCat(
          format_file.string(), " does not hold a format version"));
    }
    RETURN_IF_ERROR(CheckFormat(format_, path_));
    if (access(log_file.c_str(), R_OK | W_OK) != 0)
      return FileError("open", log_file);
  } else if (errno != ENOENT) {
    return FileError("read", format_file);
  }
  ASSIGN_OR_RETURN(log_, SqliteLog::Open(log_file, path_ / "acknowledged"));
  // A finished directory's log holds its settings at the least.
  if (format_ != 0 && log_->last() == 0) {
    return absl::DataLossError(
        absl::StrCat(log_file.string(), " has been emptied; restore a backup"));
  }
  if (format_ == 0 && log_->last() > 1) {
    return absl::DataLossError(
        absl::StrCat(format_file.string(), " is missing"));
  }
  return absl::OkStatus();
}

absl::Status DataDirectory::Finish() {
  if (format_ == kFormat) return absl::OkStatus();
  RETURN_IF_ERROR(
      WriteAtomically(path_ / "FORMAT", [](std::ostream& out, const fs::path&) {
        out << kFormat << "\n";
        return absl::OkStatus();
      }));
  format_ = kFormat;
  return absl::OkStatus();
}

}  // namespace citecast
