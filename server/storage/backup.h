// Backups: the newest snapshot, the topic history and the log, in one stream.
// log_record.proto gives the format.

#ifndef CITECAST_SERVER_STORAGE_BACKUP_H_
#define CITECAST_SERVER_STORAGE_BACKUP_H_

#include <cstdint>
#include <filesystem>
#include <iosfwd>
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

// The same for a replica's copy of a peer, which goes on with the peer's log.
// `name` is for messages.
absl::Status RestoreReplica(std::istream& in, const std::string& name,
                            const std::filesystem::path& target);

// Whether a restore could go there.
bool IsEmptyDirectory(const std::filesystem::path& path);

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_BACKUP_H_
