#ifndef CITECAST_CLIENT_FORMATS_JSON_TEXT_WINDOW_H_
#define CITECAST_CLIENT_FORMATS_JSON_TEXT_WINDOW_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/text_source.h"

namespace citecast {

// Looks ahead in a text from a position that only moves on. Offsets count from
// that position. A failure to read looks like the end, and is kept in status().
class TextWindow {
 public:
  static constexpr int kEnd = -1;
  // So many bytes past the end of any view may be touched.
  static constexpr size_t kPaddingBytes = 64;

  // Borrows `text`.
  explicit TextWindow(TextSource& text) : text_(text) {}

  // A byte from 0 to 255, or kEnd.
  int At(size_t offset) {
    while (start_ + offset >= buffer_.size()) {
      if (!ReadMore()) return kEnd;
    }
    return static_cast<uint8_t>(buffer_[start_ + offset]);
  }

  // Of bytes that At() has reached. Valid until the next call that looks ahead.
  absl::string_view View(size_t offset, size_t bytes) const {
    return {buffer_.data() + start_ + offset, bytes};
  }
  // Empty if there is no LF in about `limit` bytes.
  absl::string_view UpToLf(size_t limit);

  void Skip(size_t bytes);
  // Faster, for bytes that hold no line ending.
  void SkipWithinLine(size_t bytes) { start_ += bytes; }

  // From 1. Lines end in LF, CRLF or CR.
  uint64_t line() const { return line_; }

  const absl::Status& status() const { return status_; }
  // Keeps the first failure, and ends the text here.
  void Fail(const absl::Status& status);

 private:
  bool ReadMore();

  TextSource& text_;
  std::string buffer_;
  size_t start_ = 0;
  uint64_t line_ = 1;
  bool ended_ = false;
  absl::Status status_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_TEXT_WINDOW_H_
