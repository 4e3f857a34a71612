#include "server/replica/peer.h"

#include <fstream>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "client/client.h"
#include "core/base/status_macros.h"
#include "server/storage/backup.h"
#include "server/storage/files.h"
#include "server/support/log.h"

namespace citecast {

absl::Status CopyPeer(const std::string& address, ClientOptions options,
                      const std::filesystem::path& data) {
  if (!IsEmptyDirectory(data)) return absl::OkStatus();
  // The file has no name while it is filled, so a crash leaves nothing behind.
  std::error_code ignored;
  std::filesystem::create_directories(data, ignored);
  const std::filesystem::path path = data / "peer";
  std::fstream file(
      path, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
  if (!file || !std::filesystem::remove(path, ignored))
    return FileError("write", path);

  options.retry_for = absl::ZeroDuration();
  const absl::StatusOr<Client> peer = Client::Connect(address, options);
  if (absl::IsFailedPrecondition(peer.status())) {
    return absl::FailedPreconditionError(absl::StrCat(
        "--peer: ", peer.status().message(), " with --allow-clear-token"));
  }
  const absl::Status copied = [&] {
    RETURN_IF_ERROR(peer.status());
    return peer
        ->Backup([&](absl::string_view piece) {
          file.write(piece.data(), static_cast<std::streamsize>(piece.size()));
          return file ? absl::OkStatus() : FileError("write", path);
        })
        .status();
  }();
  if (absl::IsUnavailable(copied)) {
    Log(Level::kWarning, "the peer is not ready: replaying the stream",
        {{"cause", copied.message()}});
    return absl::OkStatus();
  }
  if (!copied.ok())
    return {copied.code(), absl::StrCat("--peer: ", copied.message())};
  RETURN_IF_ERROR(RestoreReplica(file.seekg(0), "of the peer", data));
  Log(Level::kInfo, "copied the peer", {{"peer", address}});
  return absl::OkStatus();
}

}  // namespace citecast
