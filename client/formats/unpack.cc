#include "client/formats/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/formats/peekable_source.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

using Piece = absl::StatusOr<absl::string_view>;

constexpr int kMaxLayers = 6;
constexpr size_t kSignatureBytes = 4;

absl::Status Damaged(absl::string_view what, const char* cause) {
  return absl::DataLossError(absl::StrCat(
      "the ", what, " is truncated or damaged", cause == nullptr ? "" : ": ",
      absl::NullSafeStringView(cause)));
}

absl::Status Spreadsheet() {
  return absl::InvalidArgumentError(
      "this is a spreadsheet or another office document: save it as CSV");
}

bool IsOfficePart(absl::string_view path) {
  return path == "[Content_Types].xml" || path == "mimetype" ||
         absl::StartsWith(path, "_rels/") || absl::StartsWith(path, "xl/") ||
         absl::StartsWith(path, "docProps/");
}

bool IsInClutter(absl::string_view path) {
  const std::vector<absl::string_view> names = absl::StrSplit(path, '/');
  return std::any_of(names.begin(), names.end(), [](absl::string_view name) {
    return name != "." && name != ".." && IsClutter(name);
  });
}

// Reaches the checksums at the end.
absl::Status Drain(TextSource& bytes) {
  while (true) {
    ASSIGN_OR_RETURN(const absl::string_view piece, bytes.Read());
    if (piece.empty()) return absl::OkStatus();
  }
}

// Shows each piece's size to `watch`, which may refuse it.
class Watched : public TextSource {
 public:
  using Watch = std::function<absl::Status(size_t)>;

  Watched(TextSource& bytes, Watch watch)
      : bytes_(bytes), watch_(std::move(watch)) {}

  Piece Read() override {
    ASSIGN_OR_RETURN(const absl::string_view piece, bytes_.Read());
    RETURN_IF_ERROR(watch_(piece.size()));
    return piece;
  }

 private:
  TextSource& bytes_;
  Watch watch_;
};

// On zlib, because libarchive does not verify gzip's checksum.
class Gunzipped : public TextSource {
 public:
  explicit Gunzipped(TextSource& packed) : packed_(packed) {
    constexpr int kGzipHeader = 16;
    inflateInit2(&stream_, MAX_WBITS + kGzipHeader);  // Or inflate() fails.
  }
  Gunzipped(const Gunzipped&) = delete;
  Gunzipped& operator=(const Gunzipped&) = delete;
  ~Gunzipped() override { inflateEnd(&stream_); }

  Piece Read() override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    stream_.avail_out = buffer_.size();
    while (stream_.avail_out == buffer_.size()) {
      if (stream_.avail_in == 0) {
        ASSIGN_OR_RETURN(const absl::string_view piece, packed_.Read());
        if (piece.empty() && between_members_) break;
        stream_.next_in = reinterpret_cast<const Bytef*>(piece.data());
        stream_.avail_in = piece.size();
      }
      if (between_members_ && *stream_.next_in == 0) {  // Padding.
        ++stream_.next_in;
        --stream_.avail_in;
        continue;
      }
      const int result = inflate(&stream_, Z_NO_FLUSH);
      between_members_ = result == Z_STREAM_END;
      if (between_members_) {
        inflateReset(&stream_);
      } else if (result != Z_OK) {
        return Damaged("gzip data", stream_.msg);
      }
    }
    return absl::string_view(buffer_.data(),
                             buffer_.size() - stream_.avail_out);
  }

 private:
  TextSource& packed_;
  z_stream stream_ = {};
  bool between_members_ = false;
  std::string buffer_ = std::string(64 << 10, '\0');
};

// Reads the current member of an archive. What is none of the kinds that it is
// opened for passes through, uncopied, as a single member.
class Archive : public TextSource {
 public:
  using Kind = int (*)(archive*);

  explicit Archive(TextSource& packed) : packed_(packed) {}

  absl::Status Open(std::initializer_list<Kind> kinds) {
    for (const Kind support : kinds) {
      // A warning means that it would run another program.
      if (support(archive_.get()) != ARCHIVE_OK) {
        return absl::UnimplementedError(
            "libarchive was built without bzip2, xz or zstd");
      }
    }
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    const int result =
        archive_read_open(archive_.get(), this, nullptr, Supply, nullptr);
    return result == ARCHIVE_OK ? supply_status_ : Failure();
  }

  bool is_compressed() const {
    return archive_filter_count(archive_.get()) > 1;
  }
  bool has_members() const {
    return archive_format(archive_.get()) != ARCHIVE_FORMAT_RAW;
  }

  // Moves to the next file, and gives its path. Empty at the end.
  absl::StatusOr<std::optional<std::string>> NextFile() {
    archive_entry* entry = nullptr;
    do {
      const int result = archive_read_next_header(archive_.get(), &entry);
      ended_ = result == ARCHIVE_EOF;
      if (ended_) return std::nullopt;
      // A warning is about a name that the locale cannot spell.
      if (result != ARCHIVE_OK && result != ARCHIVE_WARN) return Failure();
    } while (archive_entry_filetype(entry) != AE_IFREG);
    if (archive_entry_sparse_count(entry) > 0) {
      return absl::InvalidArgumentError("the archive holds a sparse file");
    }
    const char* path = archive_entry_pathname(entry);
    return path == nullptr ? "?" : path;
  }

  Piece Read() override {
    const void* data = nullptr;
    size_t size = 0;
    while (size == 0 && !ended_) {
      la_int64_t offset = 0;
      const int result =
          archive_read_data_block(archive_.get(), &data, &size, &offset);
      ended_ = result == ARCHIVE_EOF;
      if (result != ARCHIVE_OK && !ended_) return Failure();
    }
    if (ended_) {
      RETURN_IF_ERROR(supply_status_);
      return absl::string_view();
    }
    return absl::string_view(static_cast<const char*>(data), size);
  }

 private:
  // A failure looks like the end, so that all before it can still be read.
  static la_ssize_t Supply(archive* /*unused*/, void* self, const void** data) {
    auto& reader = *static_cast<Archive*>(self);
    if (!reader.supply_status_.ok()) return 0;
    const Piece piece = reader.packed_.Read();
    reader.supply_status_ = piece.status();
    if (!piece.ok()) return 0;
    *data = piece->data();
    return piece->size();
  }

  absl::Status Failure() const {
    RETURN_IF_ERROR(supply_status_);
    return Damaged(is_compressed() ? "compressed data" : "archive",
                   archive_error_string(archive_.get()));
  }

  TextSource& packed_;
  absl::Status supply_status_;
  bool ended_ = false;
  std::unique_ptr<archive, Kind> archive_{archive_read_new(),
                                          archive_read_free};
};

class Unpacker {
 public:
  explicit Unpacker(MemberReader read) : read_(read) {}

  absl::Status Run(TextSource& stored) {
    Watched counted(stored, [this](size_t bytes) {
      stored_bytes_ += bytes;
      return absl::OkStatus();
    });
    return Open(counted, "", 0);
  }

 private:
  struct Stretch {
    uint64_t unpacked_bytes = 0;
    uint64_t stored_start = 0;
  };

  absl::Status Open(TextSource& source, const std::string& path, int layer) {
    PeekableSource bytes(source, kSignatureBytes);
    if (bytes.head() == "\xD0\xCF\x11\xE0") return Spreadsheet();
    if (absl::StartsWith(bytes.head(), "\x1F\x8B")) {
      Gunzipped inner(bytes);
      return OpenInner(inner, path, layer);
    }
    // Zeros would pass for an empty tar.
    if (bytes.head().empty() || bytes.head()[0] == '\0') {
      return read_(path, bytes);
    }

    // One step at a time, so that each layer is measured and read to its end.
    Archive stream(bytes);
    RETURN_IF_ERROR(stream.Open({archive_read_support_filter_bzip2,
                                 archive_read_support_filter_xz,
                                 archive_read_support_filter_zstd}));
    RETURN_IF_ERROR(stream.NextFile().status());
    if (stream.is_compressed()) return OpenInner(stream, path, layer);

    Archive members(static_cast<TextSource&>(stream));
    RETURN_IF_ERROR(members.Open({archive_read_support_format_tar,
                                  archive_read_support_format_zip_streamable}));
    bool any = false;
    while (true) {
      ASSIGN_OR_RETURN(const std::optional<std::string> name,
                       members.NextFile());
      if (!name) break;
      if (!members.has_members()) return read_(path, members);
      if (IsOfficePart(*name)) return Spreadsheet();
      if (!IsInClutter(*name)) {
        any = true;
        RETURN_IF_ERROR(OpenInner(
            members, path.empty() ? *name : absl::StrCat(path, "/", *name),
            layer));
      }
      // Or libarchive would decompress the rest without a limit.
      Watched rest = Measured(members, layer);
      RETURN_IF_ERROR(Drain(rest));
    }
    RETURN_IF_ERROR(Drain(stream));
    if (any) return absl::OkStatus();
    return absl::InvalidArgumentError("the archive holds no files of data");
  }

  absl::Status OpenInner(TextSource& inner, const std::string& path,
                         int layer) {
    if (layer + 1 == kMaxLayers) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the file is packed in ", kMaxLayers, " or more layers"));
    }
    Watched measured = Measured(inner, layer);
    return Open(measured, path, layer + 1);
  }

  Watched Measured(TextSource& inner, int layer) {
    return {inner, [this, layer](size_t bytes) {
              return Count(bytes, stretches_.at(layer));
            }};
  }

  absl::Status Count(size_t bytes, Stretch& stretch) const {
    stretch.unpacked_bytes += bytes;
    if (stretch.unpacked_bytes < kExpansionStretchBytes) {
      return absl::OkStatus();
    }
    if ((stored_bytes_ - stretch.stored_start) * kMaxExpansion <
        stretch.unpacked_bytes) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the file decompresses to over the limit of ", kMaxExpansion,
          " times its size; if it is real data, decompress it first"));
    }
    stretch = {.stored_start = stored_bytes_};
    return absl::OkStatus();
  }

  MemberReader read_;
  uint64_t stored_bytes_ = 0;
  // By layer and not by member, as many small members add up.
  std::array<Stretch, kMaxLayers> stretches_;
};

}  // namespace

bool IsClutter(absl::string_view name) {
  const std::string stem =
      absl::AsciiStrToLower(name.substr(0, name.find('.')));
  return absl::StartsWith(name, ".") || absl::EndsWithIgnoreCase(name, ".md") ||
         stem == "manifest" || stem == "readme" || stem == "license" ||
         stem == "licence" || stem == "release_notes" || stem == "__macosx" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

absl::Status Unpack(TextSource& stored, MemberReader read) {
  return Unpacker(read).Run(stored);
}

}  // namespace citecast
