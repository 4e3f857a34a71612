#include "core/graph/library_clock.h"

#include <algorithm>

namespace citecast {
namespace {

constexpr absl::Duration kYear = absl::Hours(24 * 366);
// Papers this little out of order are not behind.
constexpr absl::Duration kSlack = absl::Hours(24 * 30);
// More dates than this are never strays.
constexpr size_t kFew = 64;
constexpr size_t kRunToLeap = 16;
constexpr size_t kRunToGoBack = 3;

}  // namespace

void LibraryClock::Observe(absl::Time time) {
  if (latest_.empty()) {
    Believe(time);
    return;
  }
  const absl::Duration jump = time - latest_.back();
  ahead_ = jump > Reach() ? ahead_ + 1 : 0;
  behind_ = jump < -kSlack ? behind_ + 1 : 0;
  if (ahead_ > 0 && ahead_ < kRunToLeap && ahead_ <= latest_.size()) return;
  ahead_ = 0;
  Believe(time);
  if (behind_ > 0) ConsiderGoingBack(time);
}

absl::Duration LibraryClock::Reach() const {
  const bool busy =
      latest_.size() > kFew && latest_.back() - latest_.front() <= kYear;
  return busy ? 2 * kYear : 15 * kYear;
}

void LibraryClock::Believe(absl::Time time) {
  latest_.insert(std::upper_bound(latest_.begin(), latest_.end(), time), time);
  if (latest_.size() > kFew + 1) latest_.erase(latest_.begin());
}

// Later dates were strays if an orderly run of papers outnumbers them, and lies
// far before them. Papers that are merely unsorted make no such run.
void LibraryClock::ConsiderGoingBack(absl::Time time) {
  if (behind_ == 1 || time < run_end_ - kSlack) {
    behind_ = 1;
    run_start_ = run_end_ = time;
  }
  run_end_ = std::max(run_end_, time);
  const auto beyond =
      std::upper_bound(latest_.begin(), latest_.end(), run_end_ + kSlack);
  const auto strays = static_cast<size_t>(latest_.end() - beyond);
  if (behind_ < kRunToGoBack || strays == 0 || strays >= behind_ ||
      strays > kFew ||
      *beyond - run_end_ < std::min(10 * (run_end_ - run_start_), Reach())) {
    return;
  }
  latest_.erase(beyond, latest_.end());
  behind_ = 0;
}

}  // namespace citecast
