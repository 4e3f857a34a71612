#include "core/features/paper_features.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace citecast {

void PaperFeatures::Follow(Library& library, const Overwriting* overwriting) {
  const size_t size = library.papers.size();
  topics.Grow(size);
  offsets.Grow(size);
  if (extended) {
    profiles.resize(size);
  } else {
    links.Grow(size);
  }
  // Past this many, a reader is quicker to start afresh.
  if (changes.size() > size / 4 + kBlockRows) {
    earlier_changes += changes.size();
    changes.clear();
  }
  const auto write = [&](PaperIndex paper, size_t column, float value) {
    float& cell = extended ? profiles[paper][column] : links.at(paper, column);
    if (overwriting != nullptr && cell != value)
      (*overwriting)(paper, column, cell);
    cell = value;
  };
  for (const auto [paper, column, value] : measured)
    write(paper, column, value);
  measured.clear();

  const CitationGraph& graph = library.graph;
  const std::vector<CitationGraph::Change> changed =
      library.graph.TakeChanged();
  for (size_t i = 0; i < changed.size(); ++i) {
    constexpr size_t kAhead = 12;
    if (extended && i + kAhead < changed.size())
      __builtin_prefetch(&profiles[changed[i + kAhead].paper]);
    const auto [paper, extent] = changed[i];
    for (size_t link = 0; link < kLinks; ++link) {
      write(paper, link, static_cast<float>(graph.statistics(paper)[link]));
    }
    if (extended) changes.push_back(paper);
    if (extent == CitationGraph::Change::kStatistics) continue;
    offsets.at(paper, 0) = library.present(paper) ? 0 : kAbsent;
    if (!extended) continue;
    for (size_t d = 0; d < kDecayDays.size(); ++d) {
      write(paper, kDecayedColumn + d,
            static_cast<float>(graph.decayed(paper)[d]));
    }
    write(paper, kDayColumn, graph.day(paper));
  }
}

void PaperFeatures::MeasureFame(Library& library, const Authors& authors,
                                PaperIndex paper) {
  constexpr size_t kRead = 30;  // Authors, and papers of each.
  uint32_t best = 0;
  for (const Author author : authors.Of(paper).subspan(0, kRead)) {
    const auto all = absl::MakeConstSpan(authors.papers[author]);
    uint32_t sum = 0;
    for (const PaperIndex other : all.last(std::min(all.size(), kRead))) {
      if (other != paper)
        sum += library.graph.statistics(other)[kRecentInDegree];
    }
    best = std::max(best, sum);
  }
  measured.push_back({paper, kFameColumn, static_cast<float>(best)});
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
  measured.push_back({paper, kHeatColumn,
                      std::expm1(sum / static_cast<float>(references.size()))});
  library.graph.MarkChanged(paper);
}

void PaperFeatures::ResetTopics(const Library& library, PaperIndex paper) {
  if (topics.width() != library.topics)
    topics = TopicTable(library.topics, extended);
  topics.Grow(library.papers.size());
  topics.SetRow(paper, Dense(library.own_topics.Of(paper), library.topics));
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
