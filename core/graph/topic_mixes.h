#ifndef CITECAST_CORE_GRAPH_TOPIC_MIXES_H_
#define CITECAST_CORE_GRAPH_TOPIC_MIXES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "core/graph/library.h"
#include "core/graph/periods.h"

namespace citecast {

// The summed proportions of some papers, before any drift.
struct Mix {
  void operator+=(const Mix& other);
  float Mean(size_t topic) const {
    return papers == 0 ? 0 : static_cast<float>(sums[topic] / papers);
  }

  std::vector<double> sums;  // By topic; empty without papers.
  double papers = 0;
};

// The mix of topics in each period of one library. It sums again only the runs
// of papers whose topics or dates have changed, and the result never depends on
// when it was asked.
class TopicMixes {
 public:
  struct Summary {
    std::vector<Mix> by_period;  // The last is of the papers before them all.
    // For each run of papers, the largest share that one has in each topic.
    std::vector<std::vector<float>> peaks;
  };
  // Thread-safe among those who see one version of the library.
  Summary Of(const Library& library, const Periods& periods);

 private:
  struct Run {
    std::optional<uint64_t> revision;
    std::vector<Mix> mixes;
    std::vector<float> peaks;
  };
  static Run Sum(const Library& library, const Periods& periods, size_t run);

  absl::Mutex mutex_;
  std::vector<absl::Time> starts_;
  std::vector<Run> runs_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_TOPIC_MIXES_H_
