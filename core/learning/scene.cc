#include "core/learning/scene.h"

#include <algorithm>
#include <random>
#include <utility>

namespace citecast {

Draft Scene::Anyone() const {
  return {.size = static_cast<PaperIndex>(library.papers.size()),
          .today = library.timeline.today()};
}

Draft Scene::DraftOf(PaperIndex paper) const {
  Draft draft = Anyone();
  draft.self = paper;
  draft.topics = library.CitingTopics(paper);
  if (settings.extended()) {
    draft.text = text.Of(paper);
    draft.authors.assign(text.authors.Of(paper).begin(),
                         text.authors.Of(paper).end());
  }
  return draft;
}

Draft Scene::Reduced(Draft draft, const Knowledge& knowledge) const {
  const Knowledge::Content had = draft.KnowledgeIn(text).content;
  if (!knowledge.authors) draft.authors.clear();
  if (knowledge.content < Knowledge::kTitle) draft.text = {};
  if (knowledge.content == Knowledge::kNothing) draft.topics.clear();
  if (knowledge.content == Knowledge::kTitle && had == Knowledge::kAbstract) {
    // An abstract's first words stand in for a missing title.
    constexpr uint32_t kUsualTitle = 6;
    if (draft.text.title_terms == 0) draft.text.title_terms = kUsualTitle;
    draft.text.terms.resize(draft.text.title_terms);
    draft.similar = nullptr;
    draft.topics = topic_model.FoldIn(draft.text.terms);
  }
  return draft;
}

std::vector<PaperIndex> Reveal(size_t count, uint32_t seed,
                               std::vector<PaperIndex>& hidden) {
  std::mt19937 random(seed);
  std::vector<PaperIndex> known;
  while (known.size() < count) {
    std::swap(hidden[random() % hidden.size()], hidden.back());
    known.push_back(hidden.back());
    hidden.pop_back();
  }
  std::sort(known.begin(), known.end());
  std::sort(hidden.begin(), hidden.end());
  return known;
}

}  // namespace citecast
