// Sets kept as ascending vectors.

#ifndef CITECAST_CORE_BASE_SORTED_H_
#define CITECAST_CORE_BASE_SORTED_H_

#include <algorithm>
#include <vector>

namespace citecast {

// Returns false if `value` was there already.
template <typename Set>
bool InsertSorted(Set& set, typename Set::value_type value) {
  const auto at = set.empty() || set.back() < value
                      ? set.end()
                      : std::lower_bound(set.begin(), set.end(), value);
  if (at != set.end() && *at == value) return false;
  set.insert(at, value);
  return true;
}

// Returns false if `value` was not there.
template <typename Set>
bool EraseSorted(Set& set, typename Set::value_type value) {
  const auto at = std::lower_bound(set.begin(), set.end(), value);
  if (at == set.end() || *at != value) return false;
  set.erase(at);
  return true;
}

// Turns any vector into such a set.
template <typename T>
void SortUnique(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_SORTED_H_
