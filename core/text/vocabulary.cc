#include "core/text/vocabulary.h"

#include <utility>

#include "core/text/words.h"

namespace citecast {

template <typename Lookup>
Text Vocabulary::Read(absl::string_view title, absl::string_view abstract,
                      Lookup lookup) {
  Text text;
  const auto add = [&](absl::string_view word) {
    if (const Term term = lookup(word); term != kNoTerm)
      text.terms.push_back(term);
  };
  if (!title.empty()) ForEachWord(title, add);
  text.title_terms = text.terms.size();
  if (!abstract.empty()) ForEachWord(abstract, add);
  return text;
}

Text Vocabulary::Add(absl::string_view title, absl::string_view abstract) {
  return Read(title, abstract,
              [this](absl::string_view word) { return AddWord(word); });
}

Text Vocabulary::Find(absl::string_view title,
                      absl::string_view abstract) const {
  return Read(title, abstract,
              [this](absl::string_view word) { return FindWord(word); });
}

Term Vocabulary::AddWord(absl::string_view word) {
  const auto [entry, is_new] = words_.try_emplace(word);
  Use& use = entry->second;
  if (is_new) {
    if (std::string stem = StemOf(word); !stem.empty()) {
      use.term = stems_.try_emplace(std::move(stem), size()).first->second;
      if (use.term == size()) spellings_.emplace_back();
    }
  }
  if (use.term == kNoTerm) return kNoTerm;
  // Once a word is common, a look now and then is enough.
  if (++use.count > kRare && use.count % kRare != 0) return use.term;
  Spelling& spelling = spellings_[use.term];
  if (use.count > spelling.count) spelling = {entry->first, use.count};
  return use.term;
}

Term Vocabulary::FindWord(absl::string_view word) const {
  if (const auto use = words_.find(word); use != words_.end())
    return use->second.term;
  const auto stem = stems_.find(StemOf(word));
  return stem == stems_.end() ? kNoTerm : stem->second;
}

}  // namespace citecast
