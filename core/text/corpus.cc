#include "core/text/corpus.h"

namespace citecast {

void Corpus::Set(size_t paper, absl::string_view title, absl::string_view abstract) {
  if (paper >= papers.size()) papers.resize(paper + 1);
  written -= papers[paper].terms.empty() ? 0 : 1;
  papers[paper] = vocabulary.Add(title, abstract);
  written += papers[paper].terms.empty() ? 0 : 1;
}

const Text& Corpus::Of(size_t paper) const {
  static const auto* const kNone = new Text;
  return paper < papers.size() ? papers[paper] : *kNone;
}

}  // namespace citecast
