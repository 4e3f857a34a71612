#ifndef CITECAST_CLIENT_FORMATS_LINE_READER_H_
#define CITECAST_CLIENT_FORMATS_LINE_READER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct gzFile_s;

namespace citecast {

inline constexpr size_t kMaxLineBytes = size_t{16} << 20;

// Reads a plain or gzipped file a line at a time, in bounded memory.
class LineReader {
 public:
  struct Line {
    // Without the newline or a byte order mark. Valid until the next call.
    absl::string_view text;
    // It is over kMaxLineBytes, and `text` is empty.
    bool too_long = false;
  };

  // "-" is standard input.
  static absl::StatusOr<LineReader> Open(const std::string& path);

  // Empty at the end. After an error, such as a truncated gzip or a line with
  // no end in sight, the rest of the file cannot be read.
  absl::StatusOr<std::optional<Line>> Next();

  // Of the line that Next() last returned or failed on, from 1.
  uint64_t line_number() const { return line_number_; }
  // Of the file as it is stored; 0 for a pipe.
  uint64_t bytes_read() const { return bytes_read_; }

 private:
  explicit LineReader(gzFile_s* file);

  // Drops the lines already returned and appends more. False at the end.
  absl::StatusOr<bool> Refill();

  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::string buffer_;
  size_t start_ = 0;  // Of the next line in `buffer_`.
  uint64_t line_number_ = 0;
  uint64_t bytes_read_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_LINE_READER_H_
