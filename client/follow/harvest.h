#ifndef CITECAST_CLIENT_FOLLOW_HARVEST_H_
#define CITECAST_CLIENT_FOLLOW_HARVEST_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/civil_time.h"
#include "client/follow/openalex_api.h"
#include "client/follow/position.h"
#include "client/formats/record.h"

namespace citecast {

// Gathers the works of one filter in a folder, a pass at a time: first all of
// them, then those of a trailing window. A pass is Fetch(), ReadChanges() and
// Finish(). If it is cut short anywhere, the same calls take it up again.
class Harvest {
 public:
  struct Listener {
    std::function<void(uint64_t fetched, uint64_t listed)> on_page;
    std::function<void(absl::string_view reason)> on_bad_work;
  };

  // Makes the folder if need be, and locks it. Fails if it is another filter's.
  static absl::StatusOr<std::unique_ptr<Harvest>> Open(
      const std::string& folder, const std::string& filter,
      uint32_t window_days);
  Harvest(const Harvest&) = delete;
  Harvest& operator=(const Harvest&) = delete;
  ~Harvest();

  const Position& position() const { return position_; }
  // In the pass under way, earlier runs included.
  uint64_t works_fetched() const {
    return position_.pass ? position_.pass->works : 0;
  }

  // Forgets what was sent, so that the next pass is a backfill.
  absl::Status Restart();

  // Fetches the rest of the pass, or a new one of works dated up to `today`.
  absl::Status Fetch(OpenAlexApi& api, absl::CivilDay today,
                     const Listener& listener, const std::stop_token& stop);

  // Gives `sink` the fetched works that the pass before did not have in just
  // this form, and counts them.
  absl::StatusOr<uint64_t> ReadChanges(RecordSink& sink,
                                       const std::stop_token& stop);

  // Records that the library has the changes, as of `sequence`.
  absl::Status Finish(uint64_t sequence);

 private:
  Harvest(std::string folder, uint32_t window_days, int lock);

  std::string position_path() const { return folder_ + "/position.json"; }
  std::string fingerprints_path() const { return folder_ + "/fingerprints"; }
  std::string spool_path() const { return folder_ + "/works.jsonl"; }
  Pass NewPass(absl::CivilDay today) const;

  const std::string folder_;
  const uint32_t window_days_;
  const int lock_;
  Position position_;
  // From ReadChanges(), for Finish().
  std::vector<uint64_t> fingerprints_;
  std::vector<std::string> some_ids_;
};

// A folder of its own for each `identity`, under the user's state directory.
absl::StatusOr<std::string> DefaultHarvestFolder(absl::string_view identity);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FOLLOW_HARVEST_H_
