#include "core/learning/risk_sets.h"

#include <algorithm>

#include "core/base/sorted.h"

namespace citecast {

absl::Span<const PaperIndex> InBlock(absl::Span<const PaperIndex> rows,
                                     size_t block) {
  const PaperIndex* begin =
      std::lower_bound(rows.begin(), rows.end(), block * kBlockRows);
  const PaperIndex* end = begin;
  while (end != rows.end() && *end < (block + 1) * kBlockRows) ++end;
  return {begin, static_cast<size_t>(end - begin)};
}

RiskSets::View RiskSets::ViewOfBlock(size_t observation, size_t block,
                                     absl::Span<const Column* const> table,
                                     const Column& offsets) const {
  const std::vector<PaperIndex>& all = observations_[observation].cited;
  const absl::Span<const PaperIndex> cited = InBlock(all, block);
  return {observation, table, offsets, cited,
          static_cast<size_t>(cited.data() - all.data())};
}

std::vector<PaperIndex> CitedPapers(const RiskSets& risk_sets) {
  std::vector<PaperIndex> papers;
  for (const Observation& observation : risk_sets.observations()) {
    papers.insert(papers.end(), observation.cited.begin(),
                  observation.cited.end());
  }
  SortUnique(papers);
  return papers;
}

std::vector<Observation> DivisibleRiskSets::Renumbered(
    absl::Span<const PaperIndex> papers) const {
  const auto place = [&](PaperIndex paper) -> PaperIndex {
    return std::lower_bound(papers.begin(), papers.end(), paper) -
           papers.begin();
  };
  std::vector<Observation> renumbered = observations();
  for (Observation& observation : renumbered) {
    observation.size = place(observation.size);
    std::erase_if(observation.excluded, [&](PaperIndex paper) {
      return !std::binary_search(papers.begin(), papers.end(), paper);
    });
    for (auto* list : {&observation.cited, &observation.excluded}) {
      for (PaperIndex& paper : *list) paper = place(paper);
    }
  }
  return renumbered;
}

}  // namespace citecast
