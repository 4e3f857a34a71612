#include "core/graph/periods.h"

#include <algorithm>
#include <utility>

#include "absl/time/civil_time.h"

namespace citecast {
namespace {

constexpr int kMaxPeriods = 60;
constexpr int kMonthlyUpTo = 36;
constexpr absl::Duration kStrayGap = absl::Hours(24 * 3653);
constexpr size_t kPapersPerStray = 100;

// The birth of the oldest paper whose date is no stray.
absl::Time Beginning(const Library& library) {
  const Timeline::Order& papers = library.timeline.by_birth();
  size_t strays = 1 + papers.size() / kPapersPerStray;
  absl::Time beginning = papers.begin()->first;
  absl::Time last = beginning;
  for (const auto& [born, paper] : papers) {
    if (born - std::exchange(last, born) >= kStrayGap) beginning = born;
    if (strays-- == 0) break;
  }
  return beginning;
}

}  // namespace

Periods Periods::Since(const Library& library, absl::Time first) {
  const absl::TimeZone utc = absl::UTCTimeZone();
  const absl::Time now = *library.timeline.now();
  absl::CivilMonth month =
      absl::ToCivilMonth(std::clamp(first, Beginning(library), now), utc);
  const absl::CivilMonth last = absl::ToCivilMonth(now, utc);
  Periods periods;
  if (last - month >= kMonthlyUpTo) {
    periods.months = 12;
    month =
        absl::CivilMonth(std::max(month.year(), last.year() - kMaxPeriods + 1));
  }
  for (; month <= last; month += periods.months)
    periods.starts.push_back(absl::FromCivil(month, utc));
  return periods;
}

std::optional<size_t> Periods::Of(const Library& library,
                                  PaperIndex paper) const {
  const auto after = std::upper_bound(starts.begin(), starts.end(),
                                      library.timeline.born(paper));
  if (after == starts.begin()) return std::nullopt;
  return after - starts.begin() - 1;
}

}  // namespace citecast
