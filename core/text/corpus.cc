#include "core/text/corpus.h"

namespace citecast {

void Corpus::Set(uint32_t paper, absl::string_view title,
                 AbstractSource abstract, absl::Span<const std::string> names) {
  authors.Set(paper, names);
  const auto* holder = std::get_if<uint32_t>(&abstract);
  Text text = vocabulary.Add(
      title, holder != nullptr ? "" : std::get<absl::string_view>(abstract));
  if (holder != nullptr) {
    const Text held = Of(*holder);
    text.terms.insert(text.terms.end(), held.terms.begin() + held.title_terms,
                      held.terms.end());
  }
  if (paper >= papers.size()) papers.resize(paper + 1);
  if (indexed) index.Remove(paper, Of(paper));
  written -= papers[paper].empty() ? 0 : 1;
  papers[paper] = PackedText(text);
  written += papers[paper].empty() ? 0 : 1;
  if (!indexed) return;
  index.Add(paper, text, [this](uint32_t other) { return Of(other); });
  inverse_norms.resize(papers.size());
  inverse_norms[paper] = index.InverseNorm(text);
}

}  // namespace citecast
