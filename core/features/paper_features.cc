#include "core/features/paper_features.h"

#include "absl/strings/str_cat.h"

namespace citecast {

void PaperFeatures::Follow(Library& library, Overwriting overwriting) {
  for (Columns* table : {&links, &topics, &offsets}) {
    table->Grow(library.papers.size());
  }
  library.graph.DrainChanged([&](PaperIndex paper) {
    offsets.at(paper, 0) = library.present(paper) ? 0 : kAbsent;
    const LinkStatistics& statistics = library.graph.statistics(paper);
    for (size_t link = 0; link < kLinks; ++link) {
      float& cell = links.at(paper, link);
      const auto value = static_cast<float>(statistics[link]);
      if (cell == value) continue;
      overwriting(paper, link, cell);
      cell = value;
    }
  });
}

void PaperFeatures::ResetTopics(const Library& library, PaperIndex paper) {
  if (topics.width() != library.topics) topics = Columns(library.topics);
  topics.Grow(library.papers.size());
  for (size_t k = 0; k < topics.width(); ++k) topics.at(paper, k) = 0;
  for (const auto [topic, share] : library.papers[paper].topics) {
    topics.at(paper, topic) = share;
  }
}

std::vector<std::string> FeatureNames(size_t topics) {
  std::vector<std::string> names(kLinkNames.begin(), kLinkNames.end());
  for (size_t k = 0; k < topics; ++k) {
    names.push_back(absl::StrCat("topic_", k));
  }
  return names;
}

std::vector<const Column*> FeatureTable(absl::Span<const Column> links,
                                        absl::Span<const Column> topics) {
  std::vector<const Column*> table;
  table.reserve(links.size() + topics.size());
  for (const Column& column : links) table.push_back(&column);
  for (const Column& column : topics) table.push_back(&column);
  return table;
}

CiterTerms::CiterTerms(const Proportions& topics) {
  features.reserve(kLinks + topics.size());
  scales.reserve(kLinks + topics.size());
  for (uint32_t link = 0; link < kLinks; ++link) {
    features.push_back(link);
    scales.push_back(1);
  }
  for (const auto [topic, share] : topics) {
    features.push_back(kLinks + topic);
    scales.push_back(share);
  }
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
