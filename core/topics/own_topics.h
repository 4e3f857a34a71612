#ifndef CITECAST_CORE_TOPICS_OWN_TOPICS_H_
#define CITECAST_CORE_TOPICS_OWN_TOPICS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/topics/proportions.h"

namespace citecast {

// Every paper's proportions before any drift, exactly, in little more than four
// bytes a share. A block of papers shares one allocation, so the table that a
// refresh replaces leaves whole pages free, and not a hole beside each paper.
class OwnTopics {
 public:
  static constexpr size_t kPapersPerBlock = 512;

  OwnTopics() = default;
  // Threads may set these papers at once, each in blocks of its own.
  explicit OwnTopics(size_t papers)
      : blocks_((papers + kPapersPerBlock - 1) / kPapersPerBlock) {}

  // A paper that was never set has none.
  bool Has(size_t paper) const { return !Words(paper).empty(); }
  Proportions Of(size_t paper) const;
  void Set(size_t paper, Shares shares);
  void Prefetch(size_t paper) const { __builtin_prefetch(Words(paper).data()); }

 private:
  // For each 32 topics, a paper has a word with a bit for each one that it has
  // a share in, and then those shares.
  struct Block {
    std::vector<uint32_t> words;
    std::vector<uint32_t> starts = {0};  // Up to the end of the last paper set.
  };

  absl::Span<const uint32_t> Words(size_t paper) const;

  std::vector<Block> blocks_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TOPICS_OWN_TOPICS_H_
