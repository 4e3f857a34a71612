#ifndef CITECAST_CORE_TEXT_SIMILARITY_INDEX_H_
#define CITECAST_CORE_TEXT_SIMILARITY_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/text/vocabulary.h"

namespace citecast {

struct Similar {
  uint32_t paper;
  float cosine;
};

// Finds papers by TF-IDF cosine, on terms and pairs of adjacent terms. A title
// counts twice.
class SimilarityIndex {
 public:
  void Add(uint32_t paper, const Text& text);
  // `text` is what was added.
  void Remove(uint32_t paper, const Text& text);

  size_t PapersWith(Term term) const {
    const auto found = postings_.find(term);
    return found == postings_.end() ? 0 : found->second.size();
  }

  // The length of a text's vector under today's weights, which a paper keeps
  // until it is measured again.
  float Norm(const Text& text) const;

  // The `count` most similar, best first, among the papers below `size` other
  // than `self`. Only those papers decide the weights. Of the papers with any
  // one term, it reads the newest 20,000.
  std::vector<Similar> Search(const Text& text, const std::vector<float>& norms,
                              uint32_t size, uint32_t self, size_t count) const;

 private:
  // Each is a paper times 8, plus its count of the term less 1, up to 7.
  using Postings = absl::InlinedVector<uint32_t, 4>;

  absl::flat_hash_map<uint64_t, Postings> postings_;
  uint32_t papers_ = 0;  // One past the last.
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_SIMILARITY_INDEX_H_
