#include "client/replacement_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

std::atomic<const char*> unfinished_file = nullptr;

void DeleteUnfinishedFile() {
  if (const char* path = unfinished_file.exchange(nullptr)) unlink(path);
}

void DeleteAndDie(int signal) {
  DeleteUnfinishedFile();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

absl::Status ReplaceFile(const std::string& path,
                         absl::FunctionRef<absl::Status(Append)> fill) {
  namespace fs = std::filesystem;
  const auto failure = [&path](int code) {
    return absl::ErrnoToStatus(code, "cannot write " + path);
  };
  std::error_code error;
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    return absl::InvalidArgumentError("cannot write " + path +
                                      ": it is not a regular file");
  }
  const fs::path target = fs::weakly_canonical(fs::path(".") / path, error);
  if (error) return failure(error.value());
  const int directory = open(target.parent_path().c_str(), O_DIRECTORY);
  if (directory < 0) return failure(errno);
  const absl::Cleanup close_directory = [directory] { close(directory); };

  std::string temporary = target.string() + ".partial-XXXXXX";
  const int file = mkstemp(temporary.data());
  if (file < 0) return failure(errno);
  unfinished_file = temporary.c_str();
  const absl::Cleanup close_file = [file] {
    close(file);
    DeleteUnfinishedFile();
  };
  std::signal(SIGINT, DeleteAndDie);
  std::signal(SIGTERM, DeleteAndDie);

  RETURN_IF_ERROR(fill([&](absl::string_view data) {
    while (!data.empty()) {
      const ssize_t written = write(file, data.data(), data.size());
      if (written < 0) return failure(errno);
      data.remove_prefix(written);
    }
    return absl::OkStatus();
  }));
  if (fsync(file) != 0 || std::rename(temporary.c_str(), target.c_str()) != 0) {
    return failure(errno);
  }
  unfinished_file = nullptr;
  return fsync(directory) == 0 ? absl::OkStatus() : failure(errno);
}

}  // namespace citecast
