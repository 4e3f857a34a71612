#ifndef CITECAST_CORE_TEXT_CORPUS_H_
#define CITECAST_CORE_TEXT_CORPUS_H_

#include <cstddef>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/text/vocabulary.h"

namespace citecast {

// Every paper's text, as terms.
struct Corpus {
  // Gives a paper its text, in place of any that it had.
  void Set(size_t paper, absl::string_view title, absl::string_view abstract);
  const Text& Of(size_t paper) const;

  Vocabulary vocabulary;
  std::vector<Text> papers;  // Up to the last one that has had text.
  size_t written = 0;        // How many have any term.
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_CORPUS_H_
