#include "core/text/pair_postings.h"

#include "core/base/sorted.h"

namespace citecast {

void PairPostings::Add(uint32_t key, uint32_t posting) {
  const auto [found, is_new] = slots_.try_emplace(key, posting);
  if (is_new) return;
  uint32_t& slot = found->second;
  if (slot < kListed) {
    if (unused_.empty()) {
      unused_.push_back(lists_.size());
      lists_.emplace_back();
    }
    InsertSorted(lists_[unused_.back()], slot);
    slot = kListed + unused_.back();
    unused_.pop_back();
  }
  InsertSorted(lists_[slot - kListed], posting);
}

void PairPostings::Remove(uint32_t key, uint32_t posting) {
  const auto found = slots_.find(key);
  uint32_t& slot = found->second;
  if (slot < kListed) return slots_.erase(found);
  SmallArray<uint32_t>& list = lists_[slot - kListed];
  EraseSorted(list, posting);
  if (list.size() > 1) return;
  unused_.push_back(slot - kListed);
  slot = list[0];
  list = {};
}

absl::Span<const uint32_t> PairPostings::Of(uint32_t key) const {
  const auto found = slots_.find(key);
  if (found == slots_.end()) return {};
  if (found->second < kListed) return {&found->second, 1};
  return lists_[found->second - kListed];
}

}  // namespace citecast
