#include "core/insight/search.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/base/top.h"
#include "core/text/words.h"

namespace citecast {
namespace {

constexpr size_t kMaxBytes = 1000;
constexpr size_t kMaxWords = 40;
constexpr size_t kAuthorsShown = 3;
constexpr size_t kPapersPerPart = 4096;

// One word of a search.
class Word {
 public:
  // `next` is the word after it, if any.
  Word(const Corpus& corpus, const std::string& word, absl::string_view next)
      : corpus_(corpus) {
    const Text text = corpus.vocabulary.Find(word, "");
    if (!text.terms.empty()) term_ = text.terms[0];
    std::vector<Author> authors = corpus.authors.WithSurname(word);
    // Only the initial of a given name is kept.
    if (!next.empty()) {
      for (const Author author :
           corpus.authors.Find({absl::StrCat(word, " ", next)}))
        authors.push_back(author);
    }
    for (const Author author : authors) {
      const SmallArray<uint32_t>& papers = corpus.authors.papers[author];
      authored_.insert(authored_.end(), papers.begin(), papers.end());
    }
    is_authored_.resize(authored_.empty() ? 0 : corpus.papers.size());
    for (const PaperIndex paper : authored_) is_authored_[paper] = true;
  }

  // Some papers, in no order, among which are all that it is in. None if that
  // could be any paper.
  std::optional<std::vector<PaperIndex>> Candidates() const {
    if (!term_) return authored_;
    auto papers = corpus_.index.PapersStressing(*term_);
    if (papers)
      papers->insert(papers->end(), authored_.begin(), authored_.end());
    return papers;
  }

  bool IsIn(PaperIndex paper) const {
    return (!is_authored_.empty() && is_authored_[paper]) ||
           (term_ && corpus_.papers[paper].TitleHas(*term_));
  }

 private:
  const Corpus& corpus_;
  std::optional<Term> term_;
  std::vector<PaperIndex> authored_;  // By an author of this name.
  std::vector<bool> is_authored_;  // The same by paper, unless there are none.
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

// The papers with all the words, ascending.
std::vector<PaperIndex> Match(const Corpus& corpus,
                              const std::vector<Word>& words) {
  std::optional<std::vector<PaperIndex>> fewest;
  for (const Word& word : words) {
    auto papers = word.Candidates();
    if (papers && (!fewest || papers->size() < fewest->size()))
      fewest = std::move(papers);
  }
  if (fewest) SortUnique(*fewest);
  const size_t count = fewest ? fewest->size() : corpus.papers.size();
  const auto candidate = [&](PaperIndex i) {
    return fewest ? (*fewest)[i] : i;
  };
  return ParallelCollect<PaperIndex>(
      count, kPapersPerPart, [&](size_t i, std::vector<PaperIndex>& matches) {
        constexpr size_t kAhead = 16;
        if (i + kAhead < count) corpus.papers[candidate(i + kAhead)].Prefetch();
        const PaperIndex paper = candidate(i);
        if (std::all_of(words.begin(), words.end(),
                        [&](const Word& word) { return word.IsIn(paper); }))
          matches.push_back(paper);
      });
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
        const std::vector<PaperIndex> matches =
            Match(state.text, Read(state.text, spelled));
        SearchResult result{.matches = matches.size()};
        Top<PaperIndex> found(top);
        for (const PaperIndex paper : matches)
          found.Offer(library.graph.statistics(paper)[kInDegree], paper);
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
