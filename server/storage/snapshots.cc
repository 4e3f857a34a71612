#include "server/storage/snapshots.h"

#include <xxhash.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <system_error>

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

// Of the next `bytes` of the stream, or of all that is left. The position
// seeds it, so that a renamed snapshot is not trusted.
uint64_t Checksum(std::istream& in, uintmax_t bytes, uint64_t position) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(
      XXH3_createState(), &XXH3_freeState);
  XXH3_64bits_reset_withSeed(state.get(), position);
  for (std::string buffer(256 << 10, '\0'); bytes > 0 && in;
       bytes -= in.gcount()) {
    in.read(buffer.data(), static_cast<std::streamsize>(
                               std::min<uintmax_t>(bytes, buffer.size())));
    XXH3_64bits_update(state.get(), buffer.data(), in.gcount());
  }
  return XXH3_64bits_digest(state.get());
}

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
                           Engine& engine) {
  RETURN_IF_ERROR(WriteAtomically(
      SnapshotPath(directory, position),
      [&](std::ostream& out, const fs::path& temporary) {
        RETURN_IF_ERROR(engine.Save(out).status());
        out.flush();
        std::ifstream in(temporary, std::ios::binary);
        const uint64_t checksum = Checksum(in, UINTMAX_MAX, position);
        out.write(reinterpret_cast<const char*>(&checksum), sizeof(checksum));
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
