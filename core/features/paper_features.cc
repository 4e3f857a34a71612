#include "core/features/paper_features.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace citecast {

void PaperFeatures::Follow(Library& library, Overwriting overwriting) {
  for (Columns* table : {&shared, &topics, &offsets}) {
    table->Grow(library.papers.size());
  }
  standings.resize(library.papers.size());
  library.graph.DrainChanged([&](PaperIndex paper) {
    offsets.at(paper, 0) = library.present(paper) ? 0 : kAbsent;
    std::array<float, kExtendedColumns> values;
    const CitationGraph& graph = library.graph;
    std::copy_n(graph.statistics(paper).begin(), kLinks, values.begin());
    std::copy_n(graph.decayed(paper).begin(), kDecayDays.size(),
                &values[kDecayedColumn]);
    values[kDayColumn] = graph.day(paper);
    values[kFameColumn] = standings[paper].fame;
    values[kHeatColumn] = standings[paper].heat;
    for (size_t column = 0; column < shared.width(); ++column) {
      float& cell = shared.at(paper, column);
      if (cell == values[column]) continue;
      overwriting(paper, column, cell);
      cell = values[column];
    }
  });
}

void PaperFeatures::MeasureFame(Library& library, const Authors& authors,
                                PaperIndex paper) {
  constexpr size_t kRead = 30;  // Authors, and papers of each.
  uint32_t best = 0;
  for (const Author author : authors.Of(paper).subspan(0, kRead)) {
    const auto all = absl::MakeSpan(authors.papers[author]);
    uint32_t sum = 0;
    for (const PaperIndex other : all.last(std::min(all.size(), kRead))) {
      if (other != paper)
        sum += library.graph.statistics(other)[kRecentInDegree];
    }
    best = std::max(best, sum);
  }
  standings.resize(library.papers.size());
  standings[paper].fame = static_cast<float>(best);
  library.graph.MarkChanged(paper);
}

void PaperFeatures::MeasureHeat(Library& library, PaperIndex paper) {
  constexpr size_t kRead = 100;
  const auto references = library.graph.references(paper).subspan(0, kRead);
  float sum = 0;
  for (const PaperIndex cited : references) {
    sum += std::log1p(
        static_cast<float>(library.graph.statistics(cited)[kRecentInDegree]));
  }
  standings.resize(library.papers.size());
  standings[paper].heat =
      std::expm1(sum / static_cast<float>(references.size()));
  library.graph.MarkChanged(paper);
}

void PaperFeatures::ResetTopics(const Library& library, PaperIndex paper) {
  if (topics.width() != library.topics) topics = Columns(library.topics);
  topics.Grow(library.papers.size());
  for (size_t k = 0; k < topics.width(); ++k) topics.at(paper, k) = 0;
  for (const auto [topic, share] : library.papers[paper].topics) {
    topics.at(paper, topic) = share;
  }
}

std::vector<const Column*> FeatureTable(absl::Span<const Column> fixed,
                                        const Columns& topics, size_t block) {
  std::vector<const Column*> table;
  table.reserve(fixed.size() + topics.width());
  for (const Column& column : fixed) table.push_back(&column);
  for (size_t k = 0; k < topics.width(); ++k)
    table.push_back(&topics.block(block)[k]);
  return table;
}

CiterTerms::CiterTerms(const Proportions& topics)
    : CiterTerms({0, 1, 2, 3, 4, 5, 6, 7}, kLinks, topics) {}

CiterTerms::CiterTerms(absl::Span<const uint32_t> fixed_features,
                       size_t first_topic, const Proportions& topics)
    : features(fixed_features.begin(), fixed_features.end()),
      scales(features.size(), 1),
      fixed(features.size()) {
  for (const auto [topic, share] : topics) {
    features.push_back(first_topic + topic);
    scales.push_back(share);
  }
}

void CiterTerms::DropFixed() {
  const auto count = static_cast<ptrdiff_t>(std::exchange(fixed, 0));
  features.erase(features.begin(), features.begin() + count);
  scales.erase(scales.begin(), scales.begin() + count);
}

void CiterTerms::Weigh(absl::Span<const double> beta,
                       absl::Span<float> weights) const {
  for (size_t f = 0; f < weights.size(); ++f) {
    weights[f] = static_cast<float>(beta[features[f]] * scales[f]);
  }
}

std::vector<float> CiterTerms::Weights(absl::Span<const double> beta) const {
  std::vector<float> weights(size());
  Weigh(beta, absl::MakeSpan(weights));
  return weights;
}

}  // namespace citecast
