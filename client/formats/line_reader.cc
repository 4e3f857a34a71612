#include "client/formats/line_reader.h"

#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

constexpr unsigned kChunkBytes = 128 << 10;
// How far to look for the end of a line that is too long.
constexpr size_t kMaxSkippedBytes = 8 * kMaxLineBytes;

}  // namespace

LineReader::LineReader(gzFile_s* file) : file_(file, gzclose) {}

absl::StatusOr<LineReader> LineReader::Open(const std::string& path) {
  gzFile file = path == "-" ? gzdopen(dup(STDIN_FILENO), "rb")
                            : gzopen(path.c_str(), "rb");
  if (file == nullptr) return absl::ErrnoToStatus(errno, path);
  gzbuffer(file, kChunkBytes / 2);  // Reads of twice its size are not copied.
  return LineReader(file);
}

absl::StatusOr<std::optional<LineReader::Line>> LineReader::Next() {
  ++line_number_;
  size_t skipped = 0;
  size_t end = buffer_.find('\n', start_);
  while (end == std::string::npos) {
    if (buffer_.size() - start_ > kMaxLineBytes) {
      skipped += buffer_.size() - start_;
      start_ = buffer_.size();
    }
    if (skipped > kMaxSkippedBytes) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the line is far over the limit of ", kMaxLineBytes, " bytes"));
    }
    const size_t searched = buffer_.size() - start_;
    ASSIGN_OR_RETURN(const bool more, Refill());
    if (!more) {
      if (searched + skipped == 0) return std::nullopt;
      buffer_.push_back('\n');
    }
    end = buffer_.find('\n', searched);
  }
  const absl::string_view text(&buffer_[start_], end - start_);
  start_ = end + 1;

  if (line_number_ == 1 && (absl::StartsWith(text, "\xFF\xFE") ||
                            absl::StartsWith(text, "\xFE\xFF"))) {
    return absl::InvalidArgumentError(
        "the file is UTF-16 or UTF-32: save it as UTF-8");
  }
  if (skipped + text.size() > kMaxLineBytes) return Line{.too_long = true};
  // On any line, as files are often joined with cat.
  return Line{.text = absl::StripPrefix(text, "\xEF\xBB\xBF")};
}

absl::StatusOr<bool> LineReader::Refill() {
  buffer_.erase(0, start_);
  start_ = 0;
  const size_t kept = buffer_.size();
  buffer_.resize(kept + kChunkBytes);
  const int count = gzread(file_.get(), &buffer_[kept], kChunkBytes);
  const int read_errno = errno;
  buffer_.resize(kept + std::max(count, 0));
  bytes_read_ = std::max<z_off_t>(gzoffset(file_.get()), 0);
  if (count > 0) return true;

  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error == Z_OK) return false;
  if (error == Z_ERRNO) return absl::ErrnoToStatus(read_errno, "cannot read");
  return absl::DataLossError(error == Z_BUF_ERROR ? "the gzip data is truncated"
                                                  : "the gzip data is damaged");
}

}  // namespace citecast
