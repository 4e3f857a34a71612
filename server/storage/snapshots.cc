#include "server/storage/snapshots.h"

#include <xxhash.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "core/base/status_macros.h"
#include "server/storage/files.h"
#include "server/support/log.h"

namespace citecast {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPrefix = "snapshot-";
constexpr size_t kKept = 2;
constexpr size_t kBufferBytes = 256 << 10;
constexpr size_t kBuffersPerSync = 256;

using Hash = std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)>;

// The position seeds it, so that a renamed snapshot is not trusted.
Hash StartChecksum(uint64_t position) {
  Hash state(XXH3_createState(), &XXH3_freeState);
  XXH3_64bits_reset_withSeed(state.get(), position);
  return state;
}

// Of the next `bytes` of the stream.
uint64_t Checksum(std::istream& in, uintmax_t bytes, uint64_t position) {
  const Hash state = StartChecksum(position);
  for (std::string buffer(kBufferBytes, '\0'); bytes > 0 && in;
       bytes -= in.gcount()) {
    in.read(buffer.data(), static_cast<std::streamsize>(
                               std::min<uintmax_t>(bytes, buffer.size())));
    XXH3_64bits_update(state.get(), buffer.data(), in.gcount());
  }
  return XXH3_64bits_digest(state.get());
}

// Sums and syncs a snapshot as it passes, so that it can stop at any point and
// has little left to do at the end.
class SnapshotBuffer : public std::streambuf {
 public:
  SnapshotBuffer(std::ostream& file, fs::path path, uint64_t position,
                 absl::FunctionRef<bool()> give_way)
      : file_(file),
        path_(std::move(path)),
        checksum_(StartChecksum(position)),
        give_way_(give_way) {
    setp(buffer_.data(), buffer_.data() + buffer_.size());
  }

  // Why it stopped taking bytes, unless the file itself failed.
  const absl::Status& status() const { return status_; }

  void Finish() {
    Drain();
    const uint64_t checksum = XXH3_64bits_digest(checksum_.get());
    file_.write(reinterpret_cast<const char*>(&checksum), sizeof(checksum));
  }

 protected:
  int_type overflow(int_type next) override {
    Drain();
    if (++buffers_ % kBuffersPerSync == 0 && file_.flush())
      status_.Update(Sync(path_));
    if (give_way_()) status_.Update(absl::CancelledError());
    if (!file_ || !status_.ok()) return traits_type::eof();
    return sputc(traits_type::to_char_type(next));
  }

 private:
  void Drain() {
    XXH3_64bits_update(checksum_.get(), pbase(), pptr() - pbase());
    file_.write(pbase(), pptr() - pbase());
    setp(pbase(), epptr());
  }

  std::ostream& file_;
  const fs::path path_;
  const Hash checksum_;
  const absl::FunctionRef<bool()> give_way_;
  std::string buffer_ = std::string(kBufferBytes, '\0');
  size_t buffers_ = 0;
  absl::Status status_;
};

// What follows the prefix in each name that has it.
std::vector<std::string> ListSuffixes(const fs::path& directory) {
  std::vector<std::string> suffixes;
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(directory, error)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(kPrefix))
      suffixes.emplace_back(absl::StripPrefix(name, kPrefix));
  }
  return suffixes;
}

void Delete(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace

fs::path SnapshotPath(const fs::path& directory, uint64_t position) {
  return directory / absl::StrFormat("%s%012d", kPrefix, position);
}

std::vector<uint64_t> ListSnapshots(const fs::path& directory) {
  std::vector<uint64_t> positions;
  for (const std::string& suffix : ListSuffixes(directory)) {
    if (uint64_t position = 0; absl::SimpleAtoi(suffix, &position))
      positions.push_back(position);
  }
  std::sort(positions.begin(), positions.end(), std::greater<>());
  return positions;
}

absl::StatusOr<std::ifstream> OpenSnapshot(const fs::path& directory,
                                           uint64_t position) {
  const fs::path path = SnapshotPath(directory, position);
  std::ifstream in(path, std::ios::binary | std::ios::ate);
  if (!in) return FileError("read", path);
  uint64_t stored = 0;
  const auto size = static_cast<uintmax_t>(in.tellg());
  const uint64_t actual = Checksum(
      in.seekg(0), size - std::min<uintmax_t>(size, sizeof(stored)), position);
  if (!in.read(reinterpret_cast<char*>(&stored), sizeof(stored)) ||
      stored != actual) {
    return absl::DataLossError("its checksum is wrong");
  }
  in.seekg(0);
  return in;
}

absl::Status WriteSnapshot(const fs::path& directory, uint64_t position,
                           Engine& engine, absl::FunctionRef<bool()> give_way) {
  RETURN_IF_ERROR(WriteAtomically(
      SnapshotPath(directory, position),
      [&](std::ostream& file, const fs::path& temporary) {
        SnapshotBuffer buffer(file, temporary, position, give_way);
        std::ostream out(&buffer);
        const absl::Status saved = engine.Save(out).status();
        RETURN_IF_ERROR(buffer.status());
        RETURN_IF_ERROR(saved);
        buffer.Finish();
        return absl::OkStatus();
      }));
  const std::vector<uint64_t> positions = ListSnapshots(directory);
  for (size_t i = kKept; i < positions.size(); ++i)
    Delete(SnapshotPath(directory, positions[i]));
  return absl::OkStatus();
}

absl::Status DeleteSnapshots(const fs::path& directory) {
  for (const uint64_t position : ListSnapshots(directory)) {
    const fs::path path = SnapshotPath(directory, position);
    if (std::remove(path.c_str()) != 0) return FileError("remove", path);
  }
  return absl::OkStatus();
}

absl::StatusOr<uint64_t> LoadNewestSnapshot(const fs::path& directory,
                                            Engine& engine) {
  for (const std::string& suffix : ListSuffixes(directory)) {
    if (suffix.ends_with(kTemporarySuffix))
      Delete(directory / (kPrefix + suffix));
  }
  for (const uint64_t position : ListSnapshots(directory)) {
    const fs::path path = SnapshotPath(directory, position);
    absl::StatusOr<std::ifstream> in = OpenSnapshot(directory, position);
    const absl::Status status = in.ok() ? engine.Load(*in) : in.status();
    if (status.ok()) return position;
    if (!absl::IsDataLoss(status)) {
      return absl::Status(status.code(),
                          absl::StrCat(path.string(), ": ", status.message()));
    }
    Log(Level::kWarning, "passing over a damaged or outdated snapshot",
        {{"file", path.string()}, {"cause", status.message()}});
    Delete(path);
  }
  return 0;
}

}  // namespace citecast
