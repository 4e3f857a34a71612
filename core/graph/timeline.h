#ifndef CITECAST_CORE_GRAPH_TIMELINE_H_
#define CITECAST_CORE_GRAPH_TIMELINE_H_

#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/time/time.h"
#include "core/graph/citation_graph.h"
#include "core/graph/library_clock.h"
#include "core/graph/revisions.h"

namespace citecast {

// A citation is recent while its citer is younger than this.
inline constexpr absl::Duration kRecentPeriod = absl::Hours(24 * 180);

// Days since 1970.
inline float DayOf(absl::Time time) {
  return static_cast<float>(
      absl::FDivDuration(time - absl::UnixEpoch(), absl::Hours(24)));
}

// Keeps each paper's age against library time, and tells the graph whose
// citations are recent. A paper dated ahead of library time ages from its
// arrival instead, until library time reaches its date.
class Timeline {
 public:
  using Order = absl::btree_set<std::pair<absl::Time, PaperIndex>>;

  // Dates a paper, or corrects its date. Library time follows the date only if
  // `moves_clock`, and the very first date must.
  void SetDate(PaperIndex paper, absl::Time date, bool moves_clock,
               CitationGraph& graph);

  // Stops library time from following the paper's date.
  void Withdraw(PaperIndex paper, CitationGraph& graph);

  std::optional<absl::Time> now() const { return clock_.now(); }
  // Rounded up to a whole day, so that scores stay as they are for that long.
  float today() const { return now() ? std::ceil(DayOf(now_)) : 0; }
  // The papers less than `age` old, oldest first.
  std::vector<PaperIndex> YoungerThan(absl::Duration age) const;
  absl::Time date(PaperIndex paper) const { return times_[paper].date; }
  // What its age counts from.
  absl::Time born(PaperIndex paper) const { return times_[paper].born; }
  // Every paper with that time, oldest first.
  const Order& by_birth() const { return by_birth_; }
  absl::Duration Age(PaperIndex paper) const {
    return now_ - times_[paper].born;
  }
  // Of the papers' dates and births.
  const Revisions& revisions() const { return revisions_; }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(clock_, now_, times_, by_birth_, early_by_date_);
  }

 private:
  struct Times {
    absl::Time date;
    absl::Time born;  // Never after library time.
    bool moves_clock = false;

    template <typename Archive>
    void Serialize(Archive& archive) {
      archive(date, born, moves_clock);
    }
  };

  void Place(PaperIndex paper, absl::Time date, CitationGraph& graph);
  void MoveTo(absl::Time now, CitationGraph& graph);

  LibraryClock clock_;
  absl::Time now_ = absl::InfinitePast();
  std::vector<Times> times_;
  Revisions revisions_;
  Order by_birth_;
  Order early_by_date_;  // The papers whose date is still to come.
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_TIMELINE_H_
