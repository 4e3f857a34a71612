#include "client/formats/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/formats/peekable_source.h"
#include "client/formats/unpack.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace citecast {
namespace {

using Piece = absl::StatusOr<absl::string_view>;

constexpr size_t kPieceBytes = 64 << 10;
constexpr size_t kByteOrderMarkBytes = 4;

absl::Status AddFiles(const std::string& path, std::vector<InputFile>& files) {
  struct stat file = {};
  const bool readable = path == "-" ? fstat(STDIN_FILENO, &file) == 0
                                    : stat(path.c_str(), &file) == 0 &&
                                          access(path.c_str(), R_OK) == 0;
  if (!readable) return absl::ErrnoToStatus(errno, path);
  if (path == "-" || !S_ISDIR(file.st_mode)) {
    files.push_back({path, S_ISREG(file.st_mode)
                               ? static_cast<uint64_t>(file.st_size)
                               : 0});
    return absl::OkStatus();
  }
  std::vector<std::string> children;
  std::error_code error;
  for (std::filesystem::directory_iterator child(path, error), end;
       !error && child != end; child.increment(error)) {
    if (!IsClutter(child->path().filename().native())) {
      children.push_back(child->path());
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), path);
  std::sort(children.begin(), children.end());
  for (const std::string& child : children) {
    RETURN_IF_ERROR(AddFiles(child, files));
  }
  return absl::OkStatus();
}

class StoredBytes : public TextSource {
 public:
  explicit StoredBytes(int descriptor) : descriptor_(descriptor) {}

  Piece Read() override {
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(descriptor_, buffer_.data(), buffer_.size()));
    if (count < 0) return absl::ErrnoToStatus(errno, "cannot read");
    bytes_read_ += count;
    return absl::string_view(buffer_.data(), count);
  }

  uint64_t bytes_read() const { return bytes_read_; }

 private:
  int descriptor_;
  uint64_t bytes_read_ = 0;
  std::string buffer_ = std::string(kPieceBytes, '\0');
};

// Gives UTF-8. Text that is UTF-8 already passes through unchecked, so that a
// bad byte costs only its record.
class DecodedText : public FileText {
 public:
  DecodedText(std::string name, const StoredBytes& stored, TextSource& bytes)
      : name_(std::move(name)),
        stored_(stored),
        bytes_(bytes, kByteOrderMarkBytes) {}

  absl::Status Open(const std::string& unmarked_encoding) {
    UErrorCode error = U_ZERO_ERROR;
    int32_t mark_bytes = 0;
    const char* marked = ucnv_detectUnicodeSignature(
        bytes_.head().data(), bytes_.head().size(), &mark_bytes, &error);
    bytes_.Skip(mark_bytes);
    encoding_ = marked != nullptr ? marked : unmarked_encoding;
    if (encoding_.empty() ||
        ucnv_compareNames(encoding_.c_str(), "UTF-8") == 0) {
      return absl::OkStatus();
    }
    from_.adoptInstead(ucnv_open(encoding_.c_str(), &error));
    to_.adoptInstead(ucnv_open("UTF-8", &error));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr,
                        nullptr, nullptr, &error);
    if (U_FAILURE(error)) {
      return absl::InvalidArgumentError(
          absl::StrCat("--encoding: ", Quoted(encoding_),
                       " is unknown; give one such as windows-1252"));
    }
    buffer_.resize(kPieceBytes);
    return absl::OkStatus();
  }

  const std::string& name() const override { return name_; }
  uint64_t bytes_read() const override { return stored_.bytes_read(); }

  Piece Read() override { return from_.isNull() ? bytes_.Read() : Convert(); }

 private:
  Piece Convert() {
    char* out = buffer_.data();
    while (out == buffer_.data()) {
      if (error_ == U_BUFFER_OVERFLOW_ERROR) {
        error_ = U_ZERO_ERROR;
      } else if (U_FAILURE(error_)) {
        return absl::InvalidArgumentError(
            absl::StrCat("the text is not valid ", encoding_));
      } else if (ended_) {
        break;
      } else {
        ASSIGN_OR_RETURN(unconverted_, bytes_.Read());
        ended_ = unconverted_.empty();
      }
      const char* start = unconverted_.empty() ? "" : unconverted_.data();
      const char* in = start;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out,
                     buffer_.data() + buffer_.size(), &in,
                     start + unconverted_.size(), pivot_.begin(),
                     &pivot_source_, &pivot_target_, pivot_.end(),
                     /*reset=*/false,
                     /*flush=*/ended_, &error_);
      unconverted_.remove_prefix(in - start);
    }
    return absl::string_view(buffer_.data(), out - buffer_.data());
  }

  std::string name_;
  const StoredBytes& stored_;
  PeekableSource bytes_;
  std::string encoding_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
  UErrorCode error_ = U_ZERO_ERROR;
  absl::string_view unconverted_;
  bool ended_ = false;
  std::string buffer_;
};

}  // namespace

absl::StatusOr<std::vector<InputFile>> ListFiles(
    const std::vector<std::string>& paths) {
  std::vector<InputFile> files;
  for (const std::string& path : paths) {
    const size_t earlier = files.size();
    RETURN_IF_ERROR(AddFiles(path, files));
    if (files.size() == earlier) {
      return absl::NotFoundError(
          absl::StrCat(path, ": the folder has no files of data"));
    }
  }
  return files;
}

absl::Status ForEachText(const InputFile& file, const std::string& encoding,
                         absl::FunctionRef<absl::Status(FileText&)> read) {
  const bool is_standard_input = file.path == "-";
  const int descriptor = is_standard_input
                             ? dup(STDIN_FILENO)
                             : open(file.path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, "cannot open");
  const absl::Cleanup closer = [descriptor] { close(descriptor); };

  const std::string name = is_standard_input ? "standard input" : file.path;
  StoredBytes stored(descriptor);
  return Unpack(stored, [&](const std::string& member, TextSource& bytes) {
    DecodedText text(member.empty() ? name : absl::StrCat(name, "/", member),
                     stored, bytes);
    RETURN_IF_ERROR(text.Open(encoding));
    return read(text);
  });
}

}  // namespace citecast
