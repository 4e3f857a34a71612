#include "client/formats/line_reader.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

size_t BytesBefore(char end, absl::string_view text) {
  return std::min(text.find(end), text.size());
}

}  // namespace

absl::StatusOr<std::optional<LineReader::Line>> LineReader::Next() {
  ++line_number_;
  joined_.clear();
  size_t length = 0;
  absl::string_view text;
  while (true) {
    if (piece_.empty()) {
      ASSIGN_OR_RETURN(piece_, text_.Read());
      if (piece_.empty()) {
        if (length == 0) return std::nullopt;
        text = joined_;
        break;
      }
      before_lf_ = BytesBefore('\n', piece_);
    }
    if (std::exchange(after_cr_, false) && piece_[0] == '\n') {
      Advance(1);
      continue;
    }
    text = piece_.substr(0, BytesBefore('\r', piece_.substr(0, before_lf_)));
    const bool ends = text.size() < piece_.size();
    after_cr_ = ends && piece_[text.size()] == '\r';
    Advance(text.size() + (ends ? 1 : 0));
    length += text.size();
    if (ends && length == text.size()) break;
    if (length > kMaxSkippedBytes) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the line is far over the limit of ", kMaxLineBytes, " bytes"));
    }
    if (length <= kMaxLineBytes) joined_.append(text.data(), text.size());
    text = joined_;
    if (ends) break;
  }
  if (length > kMaxLineBytes) return Line{.too_long = true};
  // On any line, as files are often joined with cat.
  return Line{.text = absl::StripPrefix(text, "\xEF\xBB\xBF")};
}

void LineReader::Advance(size_t bytes) {
  piece_.remove_prefix(bytes);
  before_lf_ =
      bytes <= before_lf_ ? before_lf_ - bytes : BytesBefore('\n', piece_);
}

}  // namespace citecast
