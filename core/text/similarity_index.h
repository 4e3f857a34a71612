#ifndef CITECAST_CORE_TEXT_SIMILARITY_INDEX_H_
#define CITECAST_CORE_TEXT_SIMILARITY_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/base/small_array.h"
#include "core/text/pair_postings.h"
#include "core/text/vocabulary.h"

namespace citecast {

struct Similar {
  uint32_t paper;
  float cosine;
};

// Finds papers by TF-IDF cosine, on terms and pairs of adjacent terms. A title
// counts twice. A search reads only the newest `budget` papers with each term,
// and pairs are kept for the newest kPairWindow times as many papers.
class SimilarityIndex {
 public:
  static constexpr uint32_t kPairWindow = 3;

  // Holds for what is added from now on. 0 is no limit.
  void SetBudget(uint32_t budget) {
    budget_ = budget == 0 ? UINT32_MAX : budget;
  }

  // `text_of` gives what was added for an earlier paper.
  void Add(uint32_t paper, const Text& text,
           absl::FunctionRef<Text(uint32_t)> text_of);
  // `text` is what was added.
  void Remove(uint32_t paper, const Text& text);

  size_t PapersWith(Term term) const {
    return term < terms_.size() ? terms_[term].papers : 0;
  }
  // The papers that have it in their title or more than once, ascending. None
  // if the index has dropped any paper with it.
  std::optional<std::vector<uint32_t>> PapersStressing(Term term) const;

  // 1 over the length of a text's vector under today's weights, which a paper
  // keeps until it is measured again. The length is judged by the terms alone.
  float InverseNorm(const Text& text) const;

  // The `count` most similar, best first, among the papers below `size` other
  // than `self`. Only those papers decide the weights.
  std::vector<Similar> Search(const Text& text,
                              const std::vector<float>& inverse_norms,
                              uint32_t size, uint32_t self, size_t count) const;

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(terms_, pairs_, budget_, papers_, first_with_pairs_);
  }

 private:
  // A posting is a paper times 8, plus its count of the term less 1, up to 7.
  struct TermPostings {
    SmallArray<uint32_t> newest;
    uint32_t papers = 0;

    template <typename Archive>
    void Serialize(Archive& archive) {
      archive(newest, papers);
    }
  };

  void RemovePairs(uint32_t paper, const Text& text);

  std::vector<TermPostings> terms_;
  PairPostings pairs_;
  uint32_t budget_ = UINT32_MAX;
  uint32_t papers_ = 0;  // One past the last.
  uint32_t first_with_pairs_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_SIMILARITY_INDEX_H_
