#ifndef CITECAST_CORE_TEXT_CORPUS_H_
#define CITECAST_CORE_TEXT_CORPUS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/text/authors.h"
#include "core/text/packed_text.h"
#include "core/text/similarity_index.h"
#include "core/text/vocabulary.h"

namespace citecast {

// An abstract, or the paper that has it so far.
using AbstractSource = std::variant<absl::string_view, uint32_t>;

// Every paper's text, as terms, and its authors.
struct Corpus {
  // Gives a paper these, in place of any that it had.
  void Set(uint32_t paper, absl::string_view title, AbstractSource abstract,
           absl::Span<const std::string> names);
  Text Of(size_t paper) const {
    return paper < papers.size() ? papers[paper].Unpack() : Text();
  }

  Vocabulary vocabulary;
  std::vector<PackedText> papers;  // Up to the last one that has had text.
  size_t written = 0;              // How many have any term.
  Authors authors;

  bool indexed = false;  // Whether the following are kept.
  SimilarityIndex index;
  std::vector<float> inverse_norms;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_CORPUS_H_
