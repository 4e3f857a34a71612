#ifndef CITECAST_CORE_BASE_BEST_H_
#define CITECAST_CORE_BASE_BEST_H_

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace citecast {

// Keeps the best `count` of very many items, in linear time: up to twice as
// many gather before the worse half goes. `Better` is a total order.
template <typename Item, typename Better>
class Best {
 public:
  // `count` is positive. `items` count as offered.
  explicit Best(size_t count, std::vector<Item> items = {})
      : count_(count), items_(std::move(items)) {}

  // Returns whether the bar has risen.
  bool Offer(Item item) {
    items_.push_back(std::move(item));
    if (items_.size() < 2 * count_) return false;
    Cut();
    return true;
  }
  // Just after it has risen, the item that a later one has to beat.
  const Item& bar() const { return items_.back(); }

  // Best first. It leaves none behind.
  std::vector<Item> Take() {
    if (items_.size() > count_) Cut();
    std::sort(items_.begin(), items_.end(), Better());
    return std::move(items_);
  }

 private:
  void Cut() {
    std::nth_element(items_.begin(), items_.begin() + (count_ - 1),
                     items_.end(), Better());
    items_.erase(items_.begin() + count_, items_.end());
  }

  size_t count_;
  std::vector<Item> items_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_BEST_H_
