#ifndef CITECAST_CORE_TEXT_VOCABULARY_H_
#define CITECAST_CORE_TEXT_VOCABULARY_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

namespace citecast {

// A stem, numbered in order of first use.
using Term = uint32_t;

// The terms of a title and then of an abstract, in order.
struct Text {
  std::vector<Term> terms;
  uint32_t title_terms = 0;

  bool operator==(const Text&) const = default;
};

class Vocabulary {
 public:
  // Adds the words that are new.
  Text Add(absl::string_view title, absl::string_view abstract);
  // Leaves out the words that are new.
  Text Find(absl::string_view title, absl::string_view abstract) const;

  size_t size() const { return spellings_.size(); }
  // The word that has most often stood for the term.
  const std::string& WordFor(Term term) const { return spellings_[term].word; }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(words_, stems_, spellings_);
  }

 private:
  static constexpr Term kNoTerm = std::numeric_limits<Term>::max();

  static constexpr uint32_t kRare = 16;

  struct Use {
    Term term = kNoTerm;
    uint32_t count = 0;

    template <typename Archive>
    void Serialize(Archive& archive) {
      archive(term, count);
    }
  };
  struct Spelling {
    std::string word;
    uint32_t count = 0;

    template <typename Archive>
    void Serialize(Archive& archive) {
      archive(word, count);
    }
  };

  Term AddWord(absl::string_view word);
  Term FindWord(absl::string_view word) const;
  template <typename Lookup>
  static Text Read(absl::string_view title, absl::string_view abstract,
                   Lookup lookup);

  absl::flat_hash_map<std::string, Use> words_;
  absl::flat_hash_map<std::string, Term> stems_;
  std::vector<Spelling> spellings_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_VOCABULARY_H_
