#include "core/learning/pending_batch.h"

#include <utility>

#include "core/base/sorted.h"

namespace citecast {

size_t PendingBatch::PastBytes() const {
  size_t values = 0;
  for (const std::vector<PastValue>& block : past_) values += block.size();
  return values * sizeof(PastValue);
}

void PendingBatch::Add(const Library& library, PaperIndex citer,
                       absl::Span<const PaperIndex> cited) {
  const auto [open, is_new] = open_.try_emplace(citer, observations_.size());
  if (is_new) {
    // A citer can cite neither itself nor the same paper twice.
    Observation observation{.citer = citer, .today = library.timeline.today()};
    observation.size = library.papers.size();
    const auto earlier = library.graph.references(citer);
    observation.excluded.assign(earlier.begin(), earlier.end());
    const bool is_newest =
        citer + 1 == observation.size &&
        (observations_.empty() || observations_.back().size <= citer);
    if (is_newest) {
      observation.size = citer;
    } else {
      InsertSorted(observation.excluded, citer);
    }
    observations_.push_back(std::move(observation));
    remembered_.erase(remembered_.begin(), remembered_.end());
  }

  Observation& observation = observations_[open->second];
  for (const PaperIndex paper : cited) {
    if (paper >= observation.size) break;
    EraseSorted(observation.excluded, paper);  // Removed, then forced back.
    citations_ += InsertSorted(observation.cited, paper) ? 1 : 0;
  }
}

void PendingBatch::Remember(PaperIndex paper, size_t column, float old) {
  if (observations_.empty() || paper >= observations_.back().size ||
      !remembered_.insert(paper * kExtendedColumns + column).second) {
    return;
  }
  const size_t block = paper / kBlockRows;
  if (past_.size() <= block) past_.resize(block + 1);
  past_[block].push_back(
      {.observation = static_cast<uint32_t>(observations_.size() - 1),
       .column = static_cast<uint16_t>(column),
       .row = static_cast<uint16_t>(paper % kBlockRows),
       .value = old});
}

void PendingBatch::RemoveCitation(PaperIndex citer, PaperIndex cited) {
  Edit([&](Observation& observation) {
    if (observation.citer == citer) EraseSorted(observation.cited, cited);
  });
}

void PendingBatch::RemovePaper(PaperIndex paper) {
  open_.erase(paper);
  Edit([&](Observation& observation) {
    if (observation.citer == paper) observation.cited.clear();
    EraseSorted(observation.cited, paper);
  });
}

void PendingBatch::Merge(PaperIndex from, PaperIndex into) {
  if (const auto moved = open_.extract(from)) {
    open_.try_emplace(into, moved.mapped());
  }
  Edit([&](Observation& observation) {
    if (observation.citer == from) observation.citer = into;
    if (EraseSorted(observation.cited, from)) {
      InsertSorted(observation.cited, into);
      EraseSorted(observation.excluded, into);
    }
    if (observation.citer == into && into < observation.size) {
      EraseSorted(observation.cited, into);
      InsertSorted(observation.excluded, into);
    }
  });
}

void PendingBatch::Edit(absl::FunctionRef<void(Observation&)> edit) {
  citations_ = 0;
  for (Observation& observation : observations_) {
    edit(observation);
    citations_ += observation.cited.size();
  }
}

Batch PendingBatch::ToBatch() const {
  // An observation that removals have emptied goes, and what was remembered for
  // it falls to the one before.
  std::vector<Observation> observations;
  std::vector<uint32_t> kept_so_far;
  for (const Observation& observation : observations_) {
    if (!observation.cited.empty()) observations.push_back(observation);
    kept_so_far.push_back(observations.size());
  }
  std::vector<std::vector<PastValue>> past = past_;
  for (std::vector<PastValue>& values : past) {
    std::erase_if(values, [&](const PastValue& value) {
      return kept_so_far[value.observation] == 0;
    });
    for (PastValue& value : values) {
      value.observation = kept_so_far[value.observation] - 1;
    }
  }
  return {std::move(observations), std::move(past)};
}

}  // namespace citecast
