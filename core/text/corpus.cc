#include "core/text/corpus.h"

#include "core/base/parallel.h"

namespace citecast {

void Corpus::Set(uint32_t paper, absl::string_view title,
                 absl::string_view abstract,
                 absl::Span<const std::string> names) {
  authors.Set(paper, names);
  if (paper >= papers.size()) papers.resize(paper + 1);
  Text& text = papers[paper];
  if (indexed) index.Remove(paper, text);
  written -= text.terms.empty() ? 0 : 1;
  text = vocabulary.Add(title, abstract);
  written += text.terms.empty() ? 0 : 1;
  if (!indexed) return;
  index.Add(paper, text);
  norms.resize(papers.size());
  norms[paper] = index.Norm(text);
}

const Text& Corpus::Of(size_t paper) const {
  static const auto* const kNone = new Text;
  return paper < papers.size() ? papers[paper] : *kNone;
}

std::vector<float> Corpus::MeasureNorms() const {
  std::vector<float> measured(norms.size());
  ParallelFor(measured.size(), 256, [&](size_t paper) {
    measured[paper] = index.Norm(papers[paper]);
  });
  return measured;
}

void Corpus::Reindex() {
  index = {};
  for (uint32_t paper = 0; paper < norms.size(); ++paper)
    index.Add(paper, papers[paper]);
}

}  // namespace citecast
