#ifndef CITECAST_CORE_FEATURES_DRAFT_H_
#define CITECAST_CORE_FEATURES_DRAFT_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/graph/citation_graph.h"
#include "core/text/authors.h"
#include "core/text/corpus.h"
#include "core/topics/proportions.h"

namespace citecast {

// How much is known of a citer. The extended model has a head for each.
struct Knowledge {
  enum Content : uint8_t { kNothing, kTopics, kTitle, kAbstract };
  static constexpr size_t kHeads = 16;

  static Knowledge OfHead(size_t head) {
    return {static_cast<Content>(head / 4), (head & 2) != 0, (head & 1) != 0};
  }
  size_t head() const {
    return content * 4 + (authors ? 2 : 0) + (references ? 1 : 0);
  }
  // "anyone", "topics", "draft" or "completion".
  const char* Kind() const;
  // Such as "title+authors".
  std::string Name() const;

  bool Covers(const Knowledge& other) const {
    return content >= other.content && authors >= other.authors &&
           references >= other.references;
  }

  Content content = kNothing;
  bool authors = false;
  bool references = false;
};

// A citer, as the features see it.
struct Draft {
  static constexpr PaperIndex kNoPaper = UINT32_MAX;

  // Counts only what can be used: authors must have an earlier paper.
  Knowledge KnowledgeIn(const Corpus& corpus) const;
  bool Sees(PaperIndex paper) const { return paper < size && paper != self; }

  Text text;
  Proportions topics;
  std::vector<Author> authors;         // Ascending.
  std::vector<PaperIndex> references;  // Those known, ascending.

  // If set, copies of the draft that keep its text share one search. They must
  // not be used at once.
  std::shared_ptr<std::optional<std::vector<Similar>>> similar;

  // It sees the papers below `size`, other than itself, on the day `today`.
  PaperIndex self = kNoPaper;
  PaperIndex size = 0;
  float today = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_DRAFT_H_
