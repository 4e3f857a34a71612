// The history of papers' topics. An update adds an entry for each citer and one
// for each paper cited, so it grows with citations. A paper's entries form a
// chain, newest first.

#ifndef CITECAST_CORE_HISTORY_HISTORY_H_
#define CITECAST_CORE_HISTORY_HISTORY_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "core/graph/library.h"
#include "core/history/history_store.h"
#include "core/learning/update.h"
#include "core/topics/proportions.h"

namespace citecast {

// What an update adds to a HistoryIndex.
struct HistoryChange {
  uint64_t entries = 0;
  std::vector<std::pair<PaperIndex, uint64_t>> latest;
  std::vector<double> flow;
};

// The part that stays in memory.
struct HistoryIndex {
  void Apply(const HistoryChange& change);
  uint64_t LatestOf(PaperIndex paper) const {
    return paper < latest.size() ? latest[paper] : 0;
  }

  uint64_t entries = 0;
  std::vector<uint64_t> latest;  // Each paper's newest entry, or 0.
  // The summed pull, by the topic pulled toward and then the cited paper's.
  std::vector<double> flow;
};

// Stores the entries for an update that moved topics.
HistoryChange RecordHistory(uint32_t update, const UpdateResult& result,
                            const Library& library, const HistoryIndex& index,
                            HistoryStore& store);

// A paper's entry.
struct HistoryPoint {
  struct Citation {
    uint64_t direction;  // The citer's entry.
    PaperIndex citer;
    float strength;
  };

  uint64_t previous = 0;
  uint32_t update = 0;
  absl::Time time;
  Proportions topics;
  std::vector<Citation> citations;
};
absl::StatusOr<HistoryPoint> ReadPoint(const HistoryStore& store,
                                       uint64_t position);

// A citation's pull on each of `topics` topics. It sums to 0.
absl::StatusOr<std::vector<float>> ReadPull(
    const HistoryStore& store, const HistoryPoint::Citation& citation,
    size_t topics);

// Those of a paper's shares that are at least 0.001.
Proportions Visible(absl::Span<const float> shares);

}  // namespace citecast

#endif  // CITECAST_CORE_HISTORY_HISTORY_H_
