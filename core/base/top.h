#ifndef CITECAST_CORE_BASE_TOP_H_
#define CITECAST_CORE_BASE_TOP_H_

#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "core/base/best.h"

namespace citecast {

// Keeps the `count` items with the highest scores; of equal ones, the earliest.
// Scores are finite.
template <typename Item>
class Top {
 public:
  explicit Top(size_t count) : best_(count) {
    if (count == 0) bar_ = std::numeric_limits<double>::infinity();
  }

  // No score up to this is kept. It lags behind the worst one that is.
  double bar() const { return bar_; }
  void Offer(double score, Item item) {
    if (score > bar_ && best_.Offer({score, offered_++, std::move(item)}))
      bar_ = best_.bar().score;
  }

  // Best first.
  std::vector<Item> Take() {
    std::vector<Item> items;
    for (Entry& entry : best_.Take()) items.push_back(std::move(entry.item));
    return items;
  }

 private:
  struct Entry {
    double score;
    size_t order;
    Item item;
  };
  struct Better {
    bool operator()(const Entry& a, const Entry& b) const {
      return a.score != b.score ? a.score > b.score : a.order < b.order;
    }
  };

  double bar_ = -std::numeric_limits<double>::infinity();
  size_t offered_ = 0;
  Best<Entry, Better> best_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_TOP_H_
