#include "core/learning/past_profiles.h"

#include <algorithm>
#include <array>
#include <bit>

namespace citecast {

PastProfiles::PastProfiles(const Batch& batch)
    : runs_(batch.past.size() * kBlockRows / kRun + 1) {
  for (size_t block = 0; block < batch.past.size(); ++block) {
    const std::vector<PastValue>& past = batch.past[block];
    const auto first =
        values_.insert(values_.end(), past.rbegin(), past.rend());
    std::stable_sort(
        first, values_.end(),
        [](const PastValue& a, const PastValue& b) { return a.row < b.row; });
    for (auto value = first; value != values_.end(); ++value) {
      if (value != first && value->row == value[-1].row) continue;
      Run& run = runs_[(block * kBlockRows + value->row) / kRun];
      if (run.changed == 0) run.before = starts_.size();
      run.changed |= 1U << value->row % kRun;
      starts_.push_back(value - values_.begin());
    }
  }
  starts_.push_back(values_.size());
}

void PastProfiles::Undo(size_t observation, absl::Span<const PaperIndex> papers,
                        absl::Span<Profile> profiles) const {
  const auto run_of = [&](PaperIndex paper) {
    return runs_[std::min(paper / kRun, runs_.size() - 1)];  // That is empty.
  };
  // Only the last loop has branches that cannot be predicted, so the fetches of
  // the others overlap.
  std::array<uint32_t, kBlockRows> rows;
  size_t count = 0;
  for (size_t row = 0; row < papers.size(); ++row) {
    rows[count] = row;
    count += run_of(papers[row]).changed >> papers[row] % kRun & 1;
  }
  std::array<const uint32_t*, kBlockRows> starts;
  for (size_t i = 0; i < count; ++i) {
    const PaperIndex paper = papers[rows[i]];
    const auto [changed, before] = run_of(paper);
    starts[i] =
        &starts_[before + std::popcount(changed & ((1U << paper % kRun) - 1))];
    __builtin_prefetch(&values_[*starts[i]]);
  }
  for (size_t i = 0; i < count; ++i) {
    for (size_t at = starts[i][0];
         at < starts[i][1] && values_[at].observation >= observation; ++at) {
      profiles[rows[i]][values_[at].column] = values_[at].value;
    }
  }
}

}  // namespace citecast
