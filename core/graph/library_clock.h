#ifndef CITECAST_CORE_GRAPH_LIBRARY_CLOCK_H_
#define CITECAST_CORE_GRAPH_LIBRARY_CLOCK_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/time/time.h"

namespace citecast {

// Library time: the latest paper's, except that a few stray dates do not count.
// docs/events.md states the rules.
class LibraryClock {
 public:
  // Takes in the date of one more paper.
  void Observe(absl::Time time);
  // Takes back a date that was corrected, or whose paper has gone.
  void Withdraw(absl::Time time);

  // Empty until the first paper. It goes back only to undo stray dates.
  std::optional<absl::Time> now() const {
    if (latest_.empty()) return std::nullopt;
    return latest_.back();
  }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(latest_, ahead_, behind_, run_end_);
  }

 private:
  // The longest jump ahead that one paper can make the clock take.
  absl::Duration Reach() const;
  void Believe(absl::Time time);
  void ConsiderGoingBack(absl::Time time);

  // The latest dates believed, ascending.
  std::vector<absl::Time> latest_;
  // How many papers in a row were out of reach ahead, or well behind.
  size_t ahead_ = 0;
  size_t behind_ = 0;
  absl::Time run_end_;  // The latest of those behind.
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_LIBRARY_CLOCK_H_
