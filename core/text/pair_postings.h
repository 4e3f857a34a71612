#ifndef CITECAST_CORE_TEXT_PAIR_POSTINGS_H_
#define CITECAST_CORE_TEXT_PAIR_POSTINGS_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/packed_map.h"
#include "core/base/small_array.h"

namespace citecast {

// Ascending lists of postings by key, for when most keys have only one.
// A posting is below 2^31.
class PairPostings {
 public:
  // The first for many keys and then the second lets their fetches overlap.
  void PrefetchKey(uint32_t key) const { slots_.Prefetch(key); }
  void PrefetchList(uint32_t key) const {
    const uint32_t slot = slots_.Get(key);
    if (slot != PackedMap::kNone && slot >= kListed)
      lists_[slot - kListed].Prefetch();
  }

  void Add(uint32_t key, uint32_t posting);
  // The posting must be there.
  void Remove(uint32_t key, uint32_t posting);
  // Lasts until the next change.
  absl::Span<const uint32_t> Of(uint32_t key) const;

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(slots_, lists_, unused_);
  }

 private:
  static constexpr uint32_t kListed = 1U << 31;

  // The only posting, or kListed plus the number of a list.
  PackedMap slots_;
  std::vector<SmallArray<uint32_t>> lists_;
  std::vector<uint32_t> unused_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_PAIR_POSTINGS_H_
