#include "client/formats/json/text_window.h"

namespace citecast {

absl::string_view TextWindow::UpToLf(size_t limit) {
  for (size_t searched = 0; searched < limit && At(searched) != kEnd;
       searched = buffer_.size() - start_) {
    const size_t end = buffer_.find('\n', start_ + searched);
    if (end != std::string::npos) return View(0, end - start_);
  }
  return "";
}

void TextWindow::Skip(size_t bytes) {
  for (size_t at = 0; at < bytes; ++at) {
    const char byte = buffer_[start_ + at];
    if (byte == '\n' || (byte == '\r' && At(at + 1) != '\n')) ++line_;
  }
  start_ += bytes;
}

void TextWindow::Fail(const absl::Status& status) {
  status_.Update(status);
  ended_ = true;
  start_ = buffer_.size();
}

bool TextWindow::ReadMore() {
  if (ended_) return false;
  const absl::StatusOr<absl::string_view> piece = text_.Read();
  status_ = piece.status();
  ended_ = !piece.ok() || piece->empty();
  if (ended_) return false;
  // Only once that frees half, so that each byte is moved about once.
  if (start_ >= buffer_.size() / 2) {
    buffer_.erase(0, start_);
    start_ = 0;
  }
  const size_t needed = buffer_.size() + piece->size() + kPaddingBytes;
  if (needed > buffer_.capacity()) buffer_.reserve(needed);
  buffer_.append(piece->data(), piece->size());
  return true;
}

}  // namespace citecast
