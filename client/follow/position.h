#ifndef CITECAST_CLIENT_FOLLOW_POSITION_H_
#define CITECAST_CLIENT_FOLLOW_POSITION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/civil_time.h"

namespace citecast {

// One trip through OpenAlex's pages: the backfill, or a poll.
struct Pass {
  absl::CivilDay day;                 // On which it began.
  std::vector<std::string> listings;  // The filters still to page through.
  std::string cursor;                 // In the first of them.
  uint64_t works = 0;                 // Fetched so far.
  uint64_t spool_bytes = 0;           // What those take in the spool.
};

// What tells the library that was filled from any other.
struct LibraryMark {
  uint64_t sequence = 0;         // It has reached this.
  std::vector<std::string> ids;  // It was sent these papers.
};

struct Position {
  std::string filter;
  // The day of the last pass that was sent; absent until the backfill is.
  std::optional<absl::CivilDay> sent_through;
  LibraryMark library;
  std::optional<Pass> pass;  // Begun, and not yet sent.
};

// Replaces the file atomically.
absl::Status SavePosition(const Position& position, const std::string& path);
absl::StatusOr<Position> LoadPosition(const std::string& path);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FOLLOW_POSITION_H_
