#ifndef CITECAST_CLIENT_FORMATS_TEXT_SOURCE_H_
#define CITECAST_CLIENT_FORMATS_TEXT_SOURCE_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace citecast {

// The text of one file, without its byte order mark, a piece at a time.
class TextSource {
 public:
  virtual ~TextSource() = default;

  // The next piece, valid until the next call; empty at the end. After an error
  // the rest cannot be read.
  virtual absl::StatusOr<absl::string_view> Read() = 0;
};

class StringSource : public TextSource {
 public:
  // Borrows `text`.
  explicit StringSource(absl::string_view text) : text_(text) {}

  absl::StatusOr<absl::string_view> Read() override {
    const absl::string_view piece = text_.substr(0, kPieceBytes);
    text_.remove_prefix(piece.size());
    return piece;
  }

 private:
  static constexpr size_t kPieceBytes = 64 << 10;

  absl::string_view text_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TEXT_SOURCE_H_
