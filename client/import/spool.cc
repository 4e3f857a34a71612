#include "client/import/spool.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "core/base/status_macros.h"

namespace citecast {
namespace {

constexpr size_t kWriteBytes = 256 << 10;

absl::Status Failure() {
  return absl::ErrnoToStatus(
      errno,
      "cannot sort the input in a temporary file; set TMPDIR to a "
      "folder with room for it");
}

struct Packer {
  template <typename Plain>
  void operator()(const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
  }
  void operator()(const std::string& text) {
    (*this)(static_cast<uint32_t>(text.size()));
    bytes += text;
  }
  template <typename T>
  void operator()(const std::vector<T>& list) {
    (*this)(static_cast<uint32_t>(list.size()));
    for (const T& item : list) (*this)(item);
  }

  std::string& bytes;
};

struct Unpacker {
  template <typename Plain>
  void operator()(Plain& value) {
    std::memcpy(&value, next, sizeof(value));
    next += sizeof(value);
  }
  void operator()(std::string& text) {
    const uint32_t size = Size();
    text.assign(next, size);
    next += size;
  }
  template <typename T>
  void operator()(std::vector<T>& list) {
    list.resize(Size());
    for (T& item : list) (*this)(item);
  }
  uint32_t Size() {
    uint32_t size = 0;
    (*this)(size);
    return size;
  }

  const char* next;
};

template <typename Visit, typename Links, typename Paper>
void VisitFields(Visit visit, Links& links, Paper& paper) {
  [&](auto&... fields) { (visit(fields), ...); }(
      links.previous.offset, links.previous.bytes, links.origin.source,
      links.origin.line, paper.id, paper.title, paper.abstract, paper.authors,
      paper.references, paper.topics, paper.aliases);
}

}  // namespace

absl::StatusOr<Spool> Spool::Create() {
  std::error_code error;
  std::string path =
      std::filesystem::temp_directory_path(error) / "citecast-XXXXXX";
  errno = error.value();
  const int descriptor = error ? -1 : mkstemp(path.data());
  if (descriptor < 0) return Failure();
  unlink(path.c_str());
  std::FILE* file = fdopen(descriptor, "w+");
  if (file == nullptr) return Failure();
  return Spool(file);
}

absl::StatusOr<Spool::Place> Spool::Append(const PaperEvent& paper,
                                           const Links& links) {
  if (unwritten_.size() >= kWriteBytes) RETURN_IF_ERROR(Flush());
  const size_t start = unwritten_.size();
  VisitFields(Packer{unwritten_}, links, paper);
  return Place{written_ + start,
               static_cast<uint32_t>(unwritten_.size() - start)};
}

absl::Status Spool::Flush() {
  if (std::fwrite(unwritten_.data(), 1, unwritten_.size(), file_.get()) !=
          unwritten_.size() ||
      std::fflush(file_.get()) != 0) {
    return Failure();
  }
  written_ += unwritten_.size();
  unwritten_.clear();
  return absl::OkStatus();
}

absl::StatusOr<Spool::Links> Spool::Read(Place place, PaperEvent& paper) const {
  thread_local std::string bytes;
  if (bytes.size() < place.bytes) bytes.resize(place.bytes);
  if (pread(fileno(file_.get()), bytes.data(), place.bytes,
            static_cast<off_t>(place.offset)) != place.bytes) {
    return Failure();
  }
  Links links;
  VisitFields(Unpacker{bytes.data()}, links, paper);
  return links;
}

}  // namespace citecast
