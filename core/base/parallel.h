// Loops over all cores, whose results do not depend on the number of threads.

#ifndef CITECAST_CORE_BASE_PARALLEL_H_
#define CITECAST_CORE_BASE_PARALLEL_H_

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace citecast {

// Calls body(i) for each i below `count`. Up to `grain` calls are not worth
// sharing between threads.
template <typename Body>
void ParallelFor(size_t count, size_t grain, const Body& body) {
  using Range = tbb::blocked_range<size_t>;
  tbb::parallel_for(Range(0, count, grain), [&](const Range& range) {
    for (size_t i = range.begin(); i < range.end(); ++i) body(i);
  });
}

// Calls body(i, items) for each i below `count`, and returns all that the calls
// append to `items`, in order of i.
template <typename Item, typename Body>
std::vector<Item> ParallelCollect(size_t count, size_t grain,
                                  const Body& body) {
  std::vector<std::vector<Item>> parts((count + grain - 1) / grain);
  ParallelFor(parts.size(), 1, [&](size_t part) {
    std::vector<Item> items;
    const size_t end = std::min(count, (part + 1) * grain);
    for (size_t i = part * grain; i < end; ++i) body(i, items);
    parts[part] = std::move(items);
  });
  std::vector<Item> all;
  for (const std::vector<Item>& part : parts)
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

// Returns part(0) += part(1) += ... in a fixed bracketing. `count` is positive.
template <typename Part>
auto ParallelSum(size_t count, const Part& part) {
  using Range = tbb::blocked_range<size_t>;
  using Sum = decltype(part(count));
  struct Adder {
    explicit Adder(const Part& function) : make(function) {}
    Adder(const Adder& other, tbb::split /*tag*/) : make(other.make) {}

    void operator()(const Range& range) {
      for (size_t i = range.begin(); i < range.end(); ++i) Add(make(i));
    }
    // NOLINTNEXTLINE(readability-identifier-naming): oneTBB's name.
    void join(Adder& other) { Add(*std::move(other.sum)); }
    void Add(Sum more) {
      if (sum) {
        *sum += more;
      } else {
        sum = std::move(more);
      }
    }

    const Part& make;
    std::optional<Sum> sum;
  } adder(part);
  tbb::parallel_deterministic_reduce(Range(0, count, 1), adder);
  return *std::move(adder.sum);
}

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_PARALLEL_H_
