#ifndef CITECAST_SERVER_STORAGE_FILES_H_
#define CITECAST_SERVER_STORAGE_FILES_H_

#include <filesystem>
#include <iosfwd>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace citecast {

inline constexpr const char* kTemporarySuffix = ".tmp";

// "cannot ACTION PATH: " and the cause in errno.
absl::Status FileError(absl::string_view action,
                       const std::filesystem::path& path);

// The whole of a file of settings or keys, which has at most 1 MiB.
absl::StatusOr<std::string> ReadSmallFile(const std::filesystem::path& path);

// Makes a file, or a directory's entries, durable.
absl::Status Sync(const std::filesystem::path& path);

// Makes `path` whole and durable, or leaves nothing behind. `write` is also
// given the temporary file's name.
absl::Status WriteAtomically(
    const std::filesystem::path& path,
    absl::FunctionRef<absl::Status(std::ostream&, const std::filesystem::path&)>
        write);

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_FILES_H_
