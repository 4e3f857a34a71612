#ifndef CITECAST_CLIENT_FORMATS_PEEKABLE_SOURCE_H_
#define CITECAST_CLIENT_FORMATS_PEEKABLE_SOURCE_H_

#include <cstddef>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/text_source.h"

namespace citecast {

// Shows the start of a source, and then reads it from the beginning.
class PeekableSource : public TextSource {
 public:
  // Borrows `source`. The head has `bytes` bytes, unless the source ends or
  // fails sooner. A failure is reported when reading reaches it.
  PeekableSource(TextSource& source, size_t bytes) : source_(source) {
    while (start_.size() < bytes) {
      const absl::StatusOr<absl::string_view> piece = source_.Read();
      end_ = piece.status();
      ended_ = !piece.ok() || piece->empty();
      if (ended_) break;
      start_.append(piece->data(), piece->size());
    }
    unread_ = start_;
    head_ = unread_.substr(0, bytes);
  }
  PeekableSource(const PeekableSource&) = delete;
  PeekableSource& operator=(const PeekableSource&) = delete;

  absl::string_view head() const { return head_; }

  // Leaves out part of the head. Call it before Read().
  void Skip(size_t bytes) { unread_.remove_prefix(bytes); }

  absl::StatusOr<absl::string_view> Read() override {
    if (!unread_.empty()) return std::exchange(unread_, {});
    if (!end_.ok()) return end_;
    if (ended_) return absl::string_view();
    absl::StatusOr<absl::string_view> piece = source_.Read();
    end_ = piece.status();
    ended_ = !piece.ok() || piece->empty();
    return piece;
  }

 private:
  TextSource& source_;
  std::string start_;
  absl::string_view head_;
  absl::string_view unread_;
  bool ended_ = false;
  absl::Status end_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_PEEKABLE_SOURCE_H_
