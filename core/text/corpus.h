#ifndef CITECAST_CORE_TEXT_CORPUS_H_
#define CITECAST_CORE_TEXT_CORPUS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/text/authors.h"
#include "core/text/similarity_index.h"
#include "core/text/vocabulary.h"

namespace citecast {

// Every paper's text, as terms, and its authors.
struct Corpus {
  // Gives a paper these, in place of any that it had.
  void Set(uint32_t paper, absl::string_view title, absl::string_view abstract,
           absl::Span<const std::string> names);
  const Text& Of(size_t paper) const;

  // New norms for all papers, under today's word weights.
  std::vector<float> MeasureNorms() const;
  // Fills the index, which snapshots leave out, from `papers`.
  void Reindex();

  Vocabulary vocabulary;
  std::vector<Text> papers;  // Up to the last one that has had text.
  size_t written = 0;        // How many have any term.
  Authors authors;

  bool indexed = false;  // Whether the following are kept.
  SimilarityIndex index;
  std::vector<float> norms;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_CORPUS_H_
