#include "client/cli/input.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/progress_bar.h"
#include "client/cli/terminal.h"
#include "client/formats/json_lines_reader.h"
#include "client/formats/line_reader.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

// 0 if one of them is a pipe, whose size is unknown.
absl::StatusOr<uint64_t> TotalBytes(const std::vector<std::string>& paths) {
  uint64_t total = 0;
  bool known = true;
  for (const std::string& path : paths) {
    struct stat file = {};
    const bool readable = path == "-" ? fstat(STDIN_FILENO, &file) == 0
                                      : stat(path.c_str(), &file) == 0 &&
                                            access(path.c_str(), R_OK) == 0;
    if (!readable) return absl::ErrnoToStatus(errno, path);
    if (S_ISDIR(file.st_mode)) return absl::ErrnoToStatus(EISDIR, path);
    known = known && S_ISREG(file.st_mode);
    total += file.st_size;
  }
  return known ? total : 0;
}

void WarnAt(Input::Position position, absl::string_view message) {
  Warn(absl::StrCat(position.file, ":", position.line, ": ", message));
}

}  // namespace

absl::Status Input::Read(const std::string& label, Consumer consume) {
  ASSIGN_OR_RETURN(const uint64_t total_bytes, TotalBytes(paths_));
  ProgressBar progress(label, "record");
  uint64_t records = 0;
  uint64_t earlier_bytes = 0;
  for (const std::string& path : paths_) {
    const absl::string_view name =
        path == "-" ? absl::string_view("standard input") : path;
    if (path == "-" && isatty(STDIN_FILENO) != 0) {
      Warn("reading standard input; end it with Ctrl-D");
    }
    ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path));
    JsonLinesReader reader(lines);
    while (true) {
      absl::StatusOr<std::optional<Event>> next = reader.Next();
      const Position position = {name, lines.line_number()};
      if (!next.ok()) {
        WarnAt(position, next.status().message());
        ++broken_files_;
        break;
      }
      std::optional<Event>& event = *next;
      if (!event) break;
      if (const auto* bad = std::get_if<MalformedEvent>(&event->kind)) {
        Reject(position, bad->reason);
      } else {
        RETURN_IF_ERROR(consume(*std::move(event), position));
      }
      progress.Update(++records, earlier_bytes + lines.bytes_read(),
                      total_bytes);
    }
    earlier_bytes += lines.bytes_read();
    if (!reader.unknown_keys().empty()) {
      Warn(absl::StrCat(name, ": ignored unknown keys: ",
                        absl::StrJoin(reader.unknown_keys(), ", ")));
    }
  }
  return absl::OkStatus();
}

void Input::Reject(Position position, absl::string_view cause) {
  WarnAt(position, cause);
  ++rejected_;
}

absl::Status Input::Verdict() const {
  std::vector<std::string> losses;
  if (rejected_ > 0) losses.push_back(Counted(rejected_, "bad record"));
  if (broken_files_ > 0)
    losses.push_back("the rest of " +
                     Counted(broken_files_, "unreadable file"));
  if (losses.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError("left out " +
                                    absl::StrJoin(losses, " and "));
}

}  // namespace citecast
