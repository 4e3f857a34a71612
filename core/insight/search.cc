#include "core/insight/search.h"

#include <algorithm>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/top.h"
#include "core/text/words.h"

namespace citecast {
namespace {

constexpr size_t kMaxBytes = 1000;
constexpr size_t kMaxWords = 40;
constexpr size_t kAuthorsShown = 3;

// One word of a search.
class Word {
 public:
  // `next` is the word after it, if any.
  Word(const Corpus& corpus, const std::string& word, absl::string_view next)
      : corpus_(corpus) {
    const Text text = corpus.vocabulary.Find(word, "");
    if (!text.terms.empty()) term_ = text.terms[0];
    const std::string surname = absl::StrCat(" ", word);
    for (const auto& [key, author] : corpus.authors.keys) {
      if (key == word || absl::EndsWith(key, surname)) authors_.insert(author);
    }
    // Only the initial of a given name is kept.
    if (next.empty()) return;
    for (const Author author :
         corpus.authors.Find({absl::StrCat(word, " ", next)}))
      authors_.insert(author);
  }

  bool IsIn(PaperIndex paper) const {
    if (term_ && corpus_.papers[paper].TitleHas(*term_)) return true;
    if (authors_.empty()) return false;
    const auto authors = corpus_.authors.Of(paper);
    return std::any_of(authors.begin(), authors.end(), [&](Author author) {
      return authors_.contains(author);
    });
  }

 private:
  const Corpus& corpus_;
  std::optional<Term> term_;
  absl::flat_hash_set<Author> authors_;
};

bool AreAllStopWords(const std::vector<std::string>& words) {
  return std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return StemOf(word).empty();
  });
}

std::vector<Word> Read(const Corpus& corpus,
                       const std::vector<std::string>& spelled) {
  const bool only_stop_words = AreAllStopWords(spelled);
  std::vector<Word> words;
  for (size_t i = 0; i < spelled.size(); ++i) {
    // Beside other words, "do" or "an" is grammar more often than a name.
    if (!only_stop_words && StemOf(spelled[i]).empty()) continue;
    words.emplace_back(
        corpus, spelled[i],
        i + 1 < spelled.size() ? absl::string_view(spelled[i + 1]) : "");
  }
  return words;
}

}  // namespace

absl::StatusOr<SearchResult> SearchPapers(const Engine& engine,
                                          absl::string_view words, size_t top) {
  if (words.size() > kMaxBytes) {
    return absl::InvalidArgumentError(absl::StrCat(
        "words: ", words.size(), " bytes is over the limit of ", kMaxBytes));
  }
  std::vector<std::string> spelled;
  ForEachWord(words, [&](absl::string_view word) {
    spelled.push_back(Unaccented(word));
  });
  if (spelled.empty())
    return absl::InvalidArgumentError("words: there is no word to search for");

  if (spelled.size() > kMaxWords) {
    return absl::InvalidArgumentError(absl::StrCat(
        "words: ", spelled.size(), " is over the limit of ", kMaxWords));
  }

  return engine.Read(
      [&](const EngineState& state) -> absl::StatusOr<SearchResult> {
        const Library& library = state.library;
        const std::vector<Word> wanted = Read(state.text, spelled);
        SearchResult result;
        Top<PaperIndex> found(top);
        for (PaperIndex paper = 0; paper < state.text.papers.size(); ++paper) {
          if (!std::all_of(wanted.begin(), wanted.end(),
                           [&](const Word& word) { return word.IsIn(paper); }))
            continue;
          ++result.matches;
          found.Offer(library.graph.statistics(paper)[kInDegree], paper);
        }
        if (result.matches == 0 && AreAllStopWords(spelled)) {
          return absl::InvalidArgumentError(
              "words: these are too common to search for; add another");
        }
        for (const PaperIndex paper : found.Take()) {
          std::vector<std::string> authors = library.papers[paper].authors();
          authors.resize(std::min(authors.size(), kAuthorsShown));
          result.papers.push_back({PaperLabel::Of(library, paper),
                                   std::move(authors),
                                   library.timeline.date(paper)});
        }
        return result;
      });
}

}  // namespace citecast
