#ifndef CITECAST_CORE_GRAPH_PERIODS_H_
#define CITECAST_CORE_GRAPH_PERIODS_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/time/time.h"
#include "core/graph/library.h"

namespace citecast {

// The calendar months, or for a longer span years, that a chart counts in.
struct Periods {
  // From that of `first` to that of library time, and at most 60. They leave
  // out the library's few oldest papers if ten empty years follow those. The
  // library must have had a paper.
  static Periods Since(const Library& library, absl::Time first);

  // The period that a paper's age counts from; none if that is before them all.
  std::optional<size_t> Of(const Library& library, PaperIndex paper) const;

  std::vector<absl::Time> starts;
  int months = 1;  // The length of each.
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_PERIODS_H_
