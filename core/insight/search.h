#ifndef CITECAST_CORE_INSIGHT_SEARCH_H_
#define CITECAST_CORE_INSIGHT_SEARCH_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "core/engine/engine.h"
#include "core/insight/topics.h"

namespace citecast {

struct SearchResult {
  struct Paper {
    PaperLabel label;
    std::vector<std::string> authors;  // The first three.
    absl::Time time;
  };

  std::vector<Paper> papers;
  size_t matches = 0;
};

// The most cited papers that have each word, in any of its forms, in their
// title or an author's name. It reads every title only if the text index
// has none of the words in full.
absl::StatusOr<SearchResult> SearchPapers(const Engine& engine,
                                          absl::string_view words, size_t top);

}  // namespace citecast

#endif  // CITECAST_CORE_INSIGHT_SEARCH_H_
