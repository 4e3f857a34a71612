#include "core/learning/exact_risk_sets.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

namespace citecast {

ExactRiskSets ExactRiskSets::Of(Batch batch, const Library& library,
                                const PaperFeatures& features) {
  for (Observation& observation : batch.observations) {
    observation.terms = CiterTerms(library.CitingTopics(observation.citer));
  }
  return {std::move(batch), features.links, features.offsets};
}

ExactRiskSets::ExactRiskSets(Batch batch, Columns links, Columns offsets)
    : DivisibleRiskSets(std::move(batch.observations)),
      links_(std::move(links)),
      offsets_(std::move(offsets)),
      past_(std::move(batch.past)) {
  past_.resize(links_.blocks());
}

void ExactRiskSets::Walk(size_t block, const Columns& topics, size_t first,
                         absl::FunctionRef<void(const View&)> visit) const {
  std::array<Column, kLinks> links;
  std::copy_n(links_.block(block).begin(), kLinks, links.begin());
  const Column& present = offsets_.block(block)[0];
  Column offsets = present;
  const std::vector<const Column*> table = FeatureTable(links, topics, block);

  const size_t start = block * kBlockRows;
  size_t rows = kBlockRows;
  auto past = past_[block].rbegin();
  const auto past_end = past_[block].rend();
  for (size_t i = observations().size(); i-- > first;) {
    const Observation& observation = observations()[i];
    if (observation.size <= start) break;
    for (; past != past_end && past->observation >= i; ++past) {
      links[past->column][past->row] = past->value;
    }
    while (start + rows > observation.size) offsets[--rows] = kAbsent;

    const auto excluded = InBlock(observation.excluded, block);
    for (const PaperIndex paper : excluded) offsets[paper - start] = kAbsent;
    visit(ViewOfBlock(i, block, table, offsets));
    for (const PaperIndex paper : excluded)
      offsets[paper - start] = present[paper - start];
  }
}

std::vector<PaperIndex> ExactRiskSets::Papers() const {
  std::vector<PaperIndex> papers(rows());
  std::iota(papers.begin(), papers.end(), 0);
  return papers;
}

std::unique_ptr<RiskSets> ExactRiskSets::Only(
    absl::Span<const PaperIndex> papers,
    absl::Span<const double> /*beta*/) const {
  constexpr PaperIndex kLeftOut = std::numeric_limits<PaperIndex>::max();
  std::vector<PaperIndex> renumbered(links_.blocks() * kBlockRows, kLeftOut);
  for (PaperIndex i = 0; i < papers.size(); ++i) renumbered[papers[i]] = i;

  Columns links = links_.Gather(papers);
  Batch batch{Renumbered(papers),
              std::vector<std::vector<PastValue>>(links.blocks())};
  for (size_t block = 0; block < past_.size(); ++block) {
    for (PastValue value : past_[block]) {
      const PaperIndex paper = renumbered[block * kBlockRows + value.row];
      if (paper == kLeftOut) continue;
      value.row = paper % kBlockRows;
      batch.past[paper / kBlockRows].push_back(value);
    }
  }
  for (std::vector<PastValue>& values : batch.past) {
    std::stable_sort(values.begin(), values.end(),
                     [](const PastValue& a, const PastValue& b) {
                       return a.observation < b.observation;
                     });
  }
  return std::make_unique<ExactRiskSets>(std::move(batch), std::move(links),
                                         offsets_.Gather(papers));
}

std::unique_ptr<RiskSets> ExactRiskSets::Without(
    absl::Span<const PaperIndex> papers) const {
  auto rest = std::make_unique<ExactRiskSets>(*this);
  for (const PaperIndex paper : papers) rest->offsets_.at(paper, 0) = kAbsent;
  return rest;
}

}  // namespace citecast
