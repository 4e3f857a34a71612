// Backups: the newest snapshot, the topic history and the log, in one stream.
// log_record.proto gives the format.

#ifndef CITECAST_SERVER_STORAGE_BACKUP_H_
#define CITECAST_SERVER_STORAGE_BACKUP_H_

#include <cstdint>
#include <filesystem>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/storage/data_directory.h"

namespace citecast {

// Hands `emit` a backup of all that is in the log, in pieces of under 2 MiB.
// Needs no disk space, and may run beside writers.
absl::Status WriteBackup(const DataDirectory& directory,
                         absl::FunctionRef<absl::Status(std::string)> emit);

// Makes a data directory from a backup. `target` must be empty or absent, and
// is left empty by a failure.
absl::Status RestoreBackup(const std::filesystem::path& file,
                           const std::filesystem::path& target);

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_BACKUP_H_
