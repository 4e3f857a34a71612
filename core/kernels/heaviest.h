#ifndef CITECAST_CORE_KERNELS_HEAVIEST_H_
#define CITECAST_CORE_KERNELS_HEAVIEST_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/kernels/kernels.h"

namespace citecast {

// Keeps the `count` heaviest, heaviest first, and of equals the highest number
// first. An item is a 32-bit number and a float weight that is not negative.
template <typename Item>
void KeepHeaviest(size_t count, std::vector<Item>& items) {
  // Such floats are in the order of their bits.
  std::vector<uint64_t> keys(items.size());
  std::transform(items.begin(), items.end(), keys.begin(), [](Item item) {
    const auto [number, weight] = item;
    return uint64_t{std::bit_cast<uint32_t>(weight)} << 32 | number;
  });
  kernels::SortDescending(absl::MakeSpan(keys));
  items.resize(std::min(count, items.size()));
  for (size_t i = 0; i < items.size(); ++i) {
    items[i] = {static_cast<uint32_t>(keys[i]),
                std::bit_cast<float>(static_cast<uint32_t>(keys[i] >> 32))};
  }
}

}  // namespace citecast

#endif  // CITECAST_CORE_KERNELS_HEAVIEST_H_
