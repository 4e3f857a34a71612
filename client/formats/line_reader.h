#ifndef CITECAST_CLIENT_FORMATS_LINE_READER_H_
#define CITECAST_CLIENT_FORMATS_LINE_READER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/text_source.h"

namespace citecast {

inline constexpr size_t kMaxLineBytes = size_t{16} << 20;
// How far to look for the end of a line that is too long.
inline constexpr size_t kMaxSkippedBytes = 8 * kMaxLineBytes;

// Reads a text a line at a time, in bounded memory. Lines end in LF, CRLF or
// CR.
class LineReader {
 public:
  struct Line {
    // Without its ending or a byte order mark. Valid until the next call.
    absl::string_view text;
    // It is over kMaxLineBytes, and `text` is empty.
    bool too_long = false;
  };

  // Borrows `text`.
  explicit LineReader(TextSource& text) : text_(text) {}

  // Empty at the end. After an error, such as a truncated gzip or a line with
  // no end in sight, the rest cannot be read.
  absl::StatusOr<std::optional<Line>> Next();

  // Of the line that Next() last returned or failed on, from 1.
  uint64_t line_number() const { return line_number_; }

 private:
  void Advance(size_t bytes);

  TextSource& text_;
  absl::string_view piece_;  // What is left of the last one read.
  // The start of `piece_` up to its first LF, so that it is searched only once.
  size_t before_lf_ = 0;
  bool after_cr_ = false;
  std::string joined_;  // A line that spans pieces.
  uint64_t line_number_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_LINE_READER_H_
