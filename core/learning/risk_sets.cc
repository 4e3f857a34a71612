#include "core/learning/risk_sets.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace citecast {

absl::Span<const PaperIndex> InBlock(absl::Span<const PaperIndex> papers,
                                     size_t block) {
  const PaperIndex* begin =
      std::lower_bound(papers.begin(), papers.end(), block * kBlockRows);
  const PaperIndex* end =
      std::lower_bound(begin, papers.end(), (block + 1) * kBlockRows);
  return {begin, static_cast<size_t>(end - begin)};
}

RiskSets::RiskSets(std::vector<Observation> observations, Columns links,
                   Columns offsets, std::vector<std::vector<PastValue>> past)
    : observations_(std::move(observations)),
      links_(std::move(links)),
      offsets_(std::move(offsets)),
      past_(std::move(past)) {
  past_.resize(links_.blocks());
}

void RiskSets::Walk(size_t block, absl::Span<const Column> topics, size_t first,
                    absl::FunctionRef<void(const View&)> visit) const {
  std::array<Column, kLinks> links;
  std::copy_n(links_.block(block).begin(), kLinks, links.begin());
  const Column& present = offsets_.block(block)[0];
  Column offsets = present;
  const std::vector<const Column*> table = FeatureTable(links, topics);

  const size_t start = block * kBlockRows;
  size_t rows = kBlockRows;
  auto past = past_[block].rbegin();
  const auto past_end = past_[block].rend();
  for (size_t i = observations_.size(); i-- > first;) {
    const Observation& observation = observations_[i];
    if (observation.size <= start) break;
    for (; past != past_end && past->observation >= i; ++past) {
      links[past->link][past->row] = past->value;
    }
    while (start + rows > observation.size) offsets[--rows] = kAbsent;

    const auto excluded = InBlock(observation.excluded, block);
    for (const PaperIndex paper : excluded) offsets[paper - start] = kAbsent;
    visit({i, table, offsets});
    for (const PaperIndex paper : excluded) {
      offsets[paper - start] = present[paper - start];
    }
  }
}

RiskSets RiskSets::Only(absl::Span<const PaperIndex> papers) const {
  constexpr PaperIndex kLeftOut = std::numeric_limits<PaperIndex>::max();
  std::vector<PaperIndex> renumbered(links_.blocks() * kBlockRows, kLeftOut);
  for (PaperIndex i = 0; i < papers.size(); ++i) renumbered[papers[i]] = i;

  std::vector<Observation> observations = observations_;
  for (Observation& observation : observations) {
    observation.size =
        std::lower_bound(papers.begin(), papers.end(), observation.size) -
        papers.begin();
    for (auto* list : {&observation.cited, &observation.excluded}) {
      for (PaperIndex& paper : *list) paper = renumbered[paper];
      std::erase(*list, kLeftOut);
    }
  }

  Columns links = links_.Gather(papers);
  std::vector<std::vector<PastValue>> past(links.blocks());
  for (size_t block = 0; block < past_.size(); ++block) {
    for (PastValue value : past_[block]) {
      const PaperIndex paper = renumbered[block * kBlockRows + value.row];
      if (paper == kLeftOut) continue;
      value.row = paper % kBlockRows;
      past[paper / kBlockRows].push_back(value);
    }
  }
  for (std::vector<PastValue>& values : past) {
    std::stable_sort(values.begin(), values.end(),
                     [](const PastValue& a, const PastValue& b) {
                       return a.observation < b.observation;
                     });
  }
  return {std::move(observations), std::move(links), offsets_.Gather(papers),
          std::move(past)};
}

RiskSets RiskSets::Without(absl::Span<const PaperIndex> papers) const {
  RiskSets rest = *this;
  for (const PaperIndex paper : papers) rest.offsets_.at(paper, 0) = kAbsent;
  return rest;
}

}  // namespace citecast
