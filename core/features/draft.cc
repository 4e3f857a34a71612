#include "core/features/draft.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"

namespace citecast {

const char* Knowledge::Kind() const {
  if (references) return "completion";
  if (authors || content > kTopics) return "draft";
  return content == kTopics ? "topics" : "anyone";
}

std::string Knowledge::Name() const {
  constexpr std::array kContents = {"", "topics", "title", "abstract"};
  std::vector<std::string> parts;
  if (content != kNothing) parts.emplace_back(kContents.at(content));
  if (authors) parts.emplace_back("authors");
  if (references) parts.emplace_back("references");
  return parts.empty() ? "nothing" : absl::StrJoin(parts, "+");
}

Knowledge Draft::KnowledgeIn(const Corpus& corpus) const {
  Knowledge knowledge{.references = !references.empty()};
  // More than a long title's worth of terms serves as an abstract.
  constexpr size_t kLongestTitle = 20;
  if (!text.terms.empty()) {
    knowledge.content = text.terms.size() > kLongestTitle ? Knowledge::kAbstract
                                                          : Knowledge::kTitle;
  } else if (!topics.empty()) {
    knowledge.content = Knowledge::kTopics;
  }
  knowledge.authors =
      std::any_of(authors.begin(), authors.end(), [&](Author author) {
        const auto first =
            absl::MakeConstSpan(corpus.authors.papers[author]).subspan(0, 2);
        return std::any_of(first.begin(), first.end(),
                           [&](PaperIndex paper) { return Sees(paper); });
      });
  return knowledge;
}

}  // namespace citecast
