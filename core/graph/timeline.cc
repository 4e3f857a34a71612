#include "core/graph/timeline.h"

#include <algorithm>
#include <limits>

namespace citecast {

void Timeline::SetDate(PaperIndex paper, absl::Time date, bool moves_clock,
                       CitationGraph& graph) {
  if (moves_clock) {
    clock_.Observe(date);
    if (paper < times_.size()) Withdraw(paper, graph);
    MoveTo(*clock_.now(), graph);
  }
  Place(paper, date, graph);
  times_[paper].moves_clock = moves_clock;
}

void Timeline::Withdraw(PaperIndex paper, CitationGraph& graph) {
  if (!std::exchange(times_[paper].moves_clock, false)) return;
  clock_.Withdraw(date(paper));
  MoveTo(*clock_.now(), graph);
}

std::vector<PaperIndex> Timeline::YoungerThan(absl::Duration age) const {
  std::vector<PaperIndex> papers;
  for (auto it = by_birth_.upper_bound({now_ - age, UINT32_MAX});
       it != by_birth_.end(); ++it) {
    papers.push_back(it->second);
  }
  return papers;
}

void Timeline::Place(PaperIndex paper, absl::Time date, CitationGraph& graph) {
  if (paper < times_.size()) {
    by_birth_.erase({times_[paper].born, paper});
    early_by_date_.erase({times_[paper].date, paper});
  } else {
    times_.resize(paper + 1);
  }
  revisions_.Count(paper);
  times_[paper].date = date;
  times_[paper].born = std::min(date, now_);
  by_birth_.insert(by_birth_.end(), {times_[paper].born, paper});
  if (date > now_) early_by_date_.insert({date, paper});
  graph.SetDay(paper, DayOf(times_[paper].born));
  graph.SetRecent(paper, Age(paper) < kRecentPeriod);
}

void Timeline::MoveTo(absl::Time now, CitationGraph& graph) {
  if (now == now_) return;
  const absl::Time before = std::exchange(now_, now);

  const auto first_recent_at = [&](absl::Time time) {
    return by_birth_.upper_bound(
        {time - kRecentPeriod, std::numeric_limits<PaperIndex>::max()});
  };
  const auto end = first_recent_at(std::max(before, now));
  for (auto it = first_recent_at(std::min(before, now)); it != end; ++it) {
    graph.SetRecent(it->second, now < before);
  }

  while (!early_by_date_.empty() && early_by_date_.begin()->first <= now) {
    const PaperIndex paper = early_by_date_.begin()->second;
    Place(paper, date(paper), graph);
  }
  while (!by_birth_.empty() && by_birth_.rbegin()->first > now) {
    const PaperIndex paper = by_birth_.rbegin()->second;
    Place(paper, date(paper), graph);
  }
}

}  // namespace citecast
