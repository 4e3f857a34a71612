#include "client/follow/spool.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"

namespace citecast {

absl::StatusOr<uint64_t> ExtendSpool(const std::string& path, uint64_t bytes,
                                     absl::string_view text) {
  const auto failure = [&path] {
    return absl::ErrnoToStatus(errno, "cannot write " + path);
  };
  std::FILE* file = std::fopen(path.c_str(), "a");
  if (file == nullptr) return failure();
  const absl::Cleanup close_file = [file] { std::fclose(file); };
  struct stat facts = {};
  if (fstat(fileno(file), &facts) != 0) return failure();
  if (static_cast<uint64_t>(facts.st_size) < bytes) {
    return absl::DataLossError(absl::StrCat(
        path, " has lost works; delete its folder to start again"));
  }
  if (ftruncate(fileno(file), static_cast<off_t>(bytes)) != 0 ||
      std::fwrite(text.data(), 1, text.size(), file) != text.size() ||
      std::fflush(file) != 0 || fsync(fileno(file)) != 0) {
    return failure();
  }
  return bytes + text.size();
}

}  // namespace citecast
