#include "server/storage/backup.h"

#include <xxhash.h>

#include <array>
#include <fstream>
#include <memory>
#include <sstream>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "google/protobuf/io/zero_copy_stream_impl.h"
#include "google/protobuf/util/delimited_message_util.h"
#include "server/storage/files.h"
#include "server/storage/log_record.pb.h"
#include "server/storage/records.h"
#include "server/storage/snapshots.h"

namespace citecast {
namespace {

namespace fs = std::filesystem;
namespace protobuf = google::protobuf;
using storage::BackupPart;

constexpr const char* kMagic = "citecast backup ";
constexpr size_t kPieceBytes = 1 << 20;
constexpr size_t kHistoryPerCommit = 100'000;

// `part` has no checksum yet.
uint64_t Checksum(const BackupPart& part, uint64_t previous) {
  const std::string bytes = part.SerializeAsString();
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), previous);
}

class PartWriter {
 public:
  explicit PartWriter(absl::FunctionRef<absl::Status(std::string)> emit)
      : emit_(emit) {}

  absl::Status Write(BackupPart& part) {
    part.clear_checksum();
    part.set_checksum(checksum_ = Checksum(part, checksum_));
    std::ostringstream out;
    protobuf::util::SerializeDelimitedToOstream(part, &out);
    pending_ += out.view();
    while (pending_.size() >= (part.has_end() ? 1 : kPieceBytes)) {
      RETURN_IF_ERROR(emit_(pending_.substr(0, kPieceBytes)));
      pending_.erase(0, kPieceBytes);
    }
    return absl::OkStatus();
  }

 private:
  const absl::FunctionRef<absl::Status(std::string)> emit_;
  std::string pending_ = absl::StrCat(kMagic, kFormat, "\n");
  uint64_t checksum_ = 0;
};

class PartReader {
 public:
  PartReader(std::istream& in, fs::path file)
      : in_(&in), file_(std::move(file)) {}

  absl::Status Read(BackupPart& part) {
    part.Clear();
    if (protobuf::util::ParseDelimitedFromZeroCopyStream(&part, &in_,
                                                         nullptr)) {
      const uint64_t stored = part.checksum();
      part.clear_checksum();
      checksum_ = Checksum(part, checksum_);
      if (checksum_ == stored) return absl::OkStatus();
    }
    return absl::DataLossError(absl::StrCat("the backup ", file_.string(),
                                            " is damaged or cut short"));
  }

 private:
  protobuf::io::IstreamInputStream in_;
  const fs::path file_;
  uint64_t checksum_ = 0;
};

absl::Status ReadHeading(std::istream& in, const fs::path& file) {
  std::array<char, 32> line{};
  in.getline(line.data(), line.size());
  absl::string_view rest = line.data();
  int format = 0;
  if (!in || !absl::ConsumePrefix(&rest, kMagic) ||
      !absl::SimpleAtoi(rest, &format) || format < 1) {
    return absl::InvalidArgumentError(
        absl::StrCat(file.string(), " is not a Citecast backup"));
  }
  return CheckFormat(format, file);
}

// The files of a data directory, less what a file system puts there itself.
std::vector<fs::path> Contents(const fs::path& directory) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(directory, error)) {
    if (entry.path().filename() != "lost+found") files.push_back(entry.path());
  }
  return files;
}

absl::Status Fill(PartReader& reader, bool is_replica,
                  DataDirectory& directory) {
  const fs::path marker = directory.path() / kRestoringFile;
  RETURN_IF_ERROR(WriteAtomically(
      marker, [](std::ostream&, const fs::path&) { return absl::OkStatus(); }));
  BackupPart part;
  const fs::path snapshot = directory.path() / "snapshot";
  RETURN_IF_ERROR(
      WriteAtomically(snapshot, [&](std::ostream& out, const fs::path&) {
        while (true) {
          RETURN_IF_ERROR(reader.Read(part));
          if (!part.has_snapshot()) return absl::OkStatus();
          out << part.snapshot();
        }
      }));

  for (uint64_t next = 1; part.has_history(); ++next) {
    DiskHistory& history = directory.history();
    if (part.history().position() != next ||
        history.waiting() >= kHistoryPerCommit) {
      RETURN_IF_ERROR(history.Flush());
    }
    next = part.history().position();
    history.Put(next, {part.history().entry()});
    RETURN_IF_ERROR(reader.Read(part));
  }
  RETURN_IF_ERROR(directory.history().Flush());

  // Fewer than a million events arrive in a second, so no number from now on
  // can have been given out, even by a server restored from this same backup.
  const auto resumed = static_cast<uint64_t>(absl::ToUnixMicros(absl::Now()));
  uint64_t sequence = 0;
  std::vector<std::string> records;
  for (size_t bytes = 0; part.has_record();) {
    ASSIGN_OR_RETURN(const Event event, DecodeRecord(part.record()));
    const auto* restore = std::get_if<RestoreEvent>(&event.kind);
    sequence = restore != nullptr ? restore->sequence : sequence + 1;
    bytes += records.emplace_back(std::move(*part.mutable_record())).size();
    if (bytes >= 16 * kPieceBytes) {
      RETURN_IF_ERROR(
          directory.log().Append(std::exchange(records, {})).status());
      bytes = 0;
    }
    RETURN_IF_ERROR(reader.Read(part));
  }
  if (!is_replica && resumed <= sequence) {
    return absl::FailedPreconditionError(
        "this machine's clock is behind the backup's last restore; set it "
        "first");
  }
  if (!is_replica) records.push_back(EncodeRecord({RestoreEvent{resumed}}));
  RETURN_IF_ERROR(directory.log().Append(records).status());

  const int failed =
      part.end() == 0
          ? std::remove(snapshot.c_str())
          : std::rename(snapshot.c_str(),
                        SnapshotPath(directory.path(), part.end()).c_str());
  if (failed != 0) return FileError("move", snapshot);
  RETURN_IF_ERROR(directory.Finish());
  return std::remove(marker.c_str()) == 0 ? Sync(directory.path())
                                          : FileError("remove", marker);
}

absl::Status Restore(std::istream& in, const fs::path& file,
                     const fs::path& target, bool is_replica) {
  RETURN_IF_ERROR(ReadHeading(in, file));
  if (!Contents(target).empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the data directory ", target.string(),
                     " is not empty; a restore never overwrites"));
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<DataDirectory> directory,
                   DataDirectory::Open(target));
  PartReader reader(in, file);
  absl::Status status = Fill(reader, is_replica, *directory);
  if (!status.ok()) {
    for (const fs::path& made : Contents(target)) std::remove(made.c_str());
  }
  return status;
}

}  // namespace

absl::Status WriteBackup(const DataDirectory& directory,
                         absl::FunctionRef<absl::Status(std::string)> emit) {
  // An open file can still be read once newer snapshots have displaced it.
  std::ifstream snapshot;
  uint64_t snapshot_position = 0;
  for (const uint64_t position : ListSnapshots(directory.path())) {
    absl::StatusOr<std::ifstream> intact =
        OpenSnapshot(directory.path(), position);
    if (!intact.ok()) continue;
    snapshot = *std::move(intact);
    snapshot_position = position;
    break;
  }
  const uint64_t last = directory.log().last();

  PartWriter writer(emit);
  BackupPart part;
  for (std::string piece(kPieceBytes, '\0');
       snapshot_position != 0 && snapshot;) {
    snapshot.read(piece.data(), kPieceBytes);
    part.set_snapshot(piece.data(), snapshot.gcount());
    RETURN_IF_ERROR(writer.Write(part));
  }
  // What is missing of the history is no reason to go without a backup.
  const uint64_t entries = directory.history().table().last();
  for (uint64_t position = 1; position <= entries; ++position) {
    absl::StatusOr<std::string> entry = directory.history().Get(position);
    if (!entry.ok()) continue;
    part.mutable_history()->set_position(position);
    part.mutable_history()->set_entry(*std::move(entry));
    RETURN_IF_ERROR(writer.Write(part));
  }
  for (uint64_t position = 1; position <= last;) {
    ASSIGN_OR_RETURN(std::vector<std::string> records,
                     directory.log().Read(position, kPieceBytes));
    for (std::string& record : records) {
      if (position++ > last) break;
      part.set_record(std::move(record));
      RETURN_IF_ERROR(writer.Write(part));
    }
  }
  part.set_end(snapshot_position);
  return writer.Write(part);
}

absl::Status RestoreBackup(const fs::path& file, const fs::path& target) {
  std::ifstream in(file, std::ios::binary);
  if (!in) return FileError("read", file);
  return Restore(in, file, target, /*is_replica=*/false);
}

absl::Status RestoreReplica(std::istream& in, const std::string& name,
                            const fs::path& target) {
  return Restore(in, name, target, /*is_replica=*/true);
}

bool IsEmptyDirectory(const fs::path& path) { return Contents(path).empty(); }

}  // namespace citecast
