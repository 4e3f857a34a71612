#ifndef CITECAST_SERVER_STORAGE_SQLITE_LOG_H_
#define CITECAST_SERVER_STORAGE_SQLITE_LOG_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "server/storage/event_log.h"

namespace citecast {

// Opens the log in this file, making it if need be. It needs no free space to
// open or read an existing one.
absl::StatusOr<std::unique_ptr<EventLog>> OpenSqliteLog(
    const std::filesystem::path& path);

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_SQLITE_LOG_H_
