#include "server/storage/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace citecast {

namespace fs = std::filesystem;

absl::Status FileError(absl::string_view action, const fs::path& path) {
  const int cause = errno == 0 ? EIO : errno;
  return absl::ErrnoToStatus(
      cause, absl::StrCat("cannot ", action, " ", path.string()));
}

absl::StatusOr<std::string> ReadSmallFile(const fs::path& path) {
  constexpr size_t kLimit = 1 << 20;
  std::ifstream in(path, std::ios::binary);
  std::string text(kLimit + 1, '\0');
  if (in.read(text.data(), kLimit + 1)) {
    return absl::InvalidArgumentError(
        absl::StrCat(path.string(), " is over the limit of 1 MiB"));
  }
  if (!in.eof()) return FileError("read", path);
  return text.substr(0, in.gcount());
}

absl::Status Sync(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileError("open", path);
  const absl::Cleanup closer = [file] { close(file); };
  return fsync(file) == 0 ? absl::OkStatus() : FileError("sync", path);
}

absl::Status WriteAtomically(
    const fs::path& path,
    absl::FunctionRef<absl::Status(std::ostream&, const fs::path&)> write) {
  const fs::path temporary = path.string() + kTemporarySuffix;
  const absl::Cleanup remover = [&] { unlink(temporary.c_str()); };
  std::ofstream out(temporary, std::ios::binary);
  if (!out) return FileError("create", temporary);
  const absl::Status written = write(out, temporary);
  out.close();
  if (!out) return FileError("write", temporary);
  RETURN_IF_ERROR(written);
  RETURN_IF_ERROR(Sync(temporary));
  if (std::rename(temporary.c_str(), path.c_str()) != 0)
    return FileError("create", path);
  return Sync(path.parent_path());
}

}  // namespace citecast
