// Snapshot files: the engine's saved state, then its XXH3 checksum.

#ifndef CITECAST_SERVER_STORAGE_SNAPSHOTS_H_
#define CITECAST_SERVER_STORAGE_SNAPSHOTS_H_

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/engine/engine.h"

namespace citecast {

// Of the snapshot that reflects the log up to `position`.
std::filesystem::path SnapshotPath(const std::filesystem::path& directory,
                                   uint64_t position);

// Their positions, newest first.
std::vector<uint64_t> ListSnapshots(const std::filesystem::path& directory);

// Opens one at its start, once its checksum has been checked: DataLoss if not.
absl::StatusOr<std::ifstream> OpenSnapshot(
    const std::filesystem::path& directory, uint64_t position);

// Adds one, and deletes all but the two newest. Cancelled, with nothing
// changed, if `give_way` says so meanwhile.
absl::Status WriteSnapshot(const std::filesystem::path& directory,
                           uint64_t position, Engine& engine,
                           absl::FunctionRef<bool()> give_way);

absl::Status DeleteSnapshots(const std::filesystem::path& directory);

// Loads the newest that is intact, deleting damaged and unfinished ones on the
// way. Returns its position, or 0 if there is none.
absl::StatusOr<uint64_t> LoadNewestSnapshot(
    const std::filesystem::path& directory, Engine& engine);

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_SNAPSHOTS_H_
