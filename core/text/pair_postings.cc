#include "core/text/pair_postings.h"

#include "core/base/sorted.h"

namespace citecast {

void PairPostings::Add(uint32_t key, uint32_t posting) {
  uint32_t slot = slots_.Get(key);
  if (slot == PackedMap::kNone) return slots_.Set(key, posting);
  if (slot < kListed) {
    if (unused_.empty()) {
      unused_.push_back(lists_.size());
      lists_.emplace_back();
    }
    InsertSorted(lists_[unused_.back()], slot);
    slot = kListed + unused_.back();
    slots_.Set(key, slot);
    unused_.pop_back();
  }
  InsertSorted(lists_[slot - kListed], posting);
}

void PairPostings::Remove(uint32_t key, uint32_t posting) {
  const uint32_t slot = slots_.Get(key);
  if (slot < kListed) return slots_.Erase(key);
  SmallArray<uint32_t>& list = lists_[slot - kListed];
  EraseSorted(list, posting);
  if (list.size() > 1) return;
  unused_.push_back(slot - kListed);
  slots_.Set(key, list[0]);
  list = {};
}

absl::Span<const uint32_t> PairPostings::Of(uint32_t key) const {
  const uint32_t& slot = slots_.Get(key);
  if (slot == PackedMap::kNone) return {};
  if (slot < kListed) return {&slot, 1};
  return lists_[slot - kListed];
}

}  // namespace citecast
