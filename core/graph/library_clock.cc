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

// Later dates were strays if a close-knit run of papers far before them
// outnumbers them. Papers that are merely unsorted make no such run.
void LibraryClock::ConsiderGoingBack(absl::Time time) {
  const absl::Duration step = time - run_end_;
  if (behind_ == 1 || step < -kSlack ||
      std::min(10 * step, Reach()) > latest_.back() - time) {
    behind_ = 1;
    run_end_ = time;
  }
  run_end_ = std::max(run_end_, time);
  const auto beyond =
      std::upper_bound(latest_.begin(), latest_.end(), run_end_ + kSlack);
  const auto strays = static_cast<size_t>(latest_.end() - beyond);
  if (behind_ < kRunToGoBack || strays >= behind_ || strays > kFew ||
      (strays > 0 && std::min(10 * step, Reach()) > *beyond - run_end_)) {
    return;
  }
  latest_.erase(beyond, latest_.end());
  behind_ = 0;
}

void LibraryClock::Withdraw(absl::Time time) {
  const auto found = std::find(latest_.begin(), latest_.end(), time);
  if (found != latest_.end() && latest_.size() > 1) latest_.erase(found);
}

}  // namespace citecast
