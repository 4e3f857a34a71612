#ifndef CITECAST_CORE_BASE_TOP_H_
#define CITECAST_CORE_BASE_TOP_H_

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace citecast {

// Keeps the `count` items with the highest scores; of equal ones, the earliest.
template <typename Item>
class Top {
 public:
  explicit Top(size_t count) : count_(count) {}

  void Offer(double score, Item item) {
    if (kept_.size() == count_) {
      if (count_ == 0 || score <= kept_.front().score) return;
      std::pop_heap(kept_.begin(), kept_.end(), Better);
      kept_.pop_back();
    }
    kept_.push_back({score, offered_++, std::move(item)});
    std::push_heap(kept_.begin(), kept_.end(), Better);
  }

  // Best first.
  std::vector<Item> Take() {
    std::sort_heap(kept_.begin(), kept_.end(), Better);
    std::vector<Item> items;
    items.reserve(kept_.size());
    for (Entry& entry : kept_) items.push_back(std::move(entry.item));
    return items;
  }

 private:
  struct Entry {
    double score;
    size_t order;
    Item item;
  };
  static bool Better(const Entry& a, const Entry& b) {
    return a.score != b.score ? a.score > b.score : a.order < b.order;
  }

  size_t count_;
  size_t offered_ = 0;
  std::vector<Entry> kept_;  // A heap, with the worst in front.
};

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_TOP_H_
