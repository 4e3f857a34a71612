#ifndef CITECAST_CORE_BASE_PACKED_MAP_H_
#define CITECAST_CORE_BASE_PACKED_MAP_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"

namespace citecast {

// A map of numbers, for millions of keys that come and go. It grows by a
// quarter and an erasure leaves no mark, where a general hash map would double.
class PackedMap {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;  // Never a value.

  void Prefetch(uint32_t key) const {
    const size_t home = Home(key);
    __builtin_prefetch(&cells_[home]);
    __builtin_prefetch(&cells_[std::min(home + 6, cells_.size() - 1)]);
    asm volatile("");  // As in SmallArray::Prefetch().
  }
  // Its value, or kNone. Lasts until the next change.
  const uint32_t& Get(uint32_t key) const { return cells_[Probe(key)].value; }

  void Set(uint32_t key, uint32_t value) {
    Cell& cell = cells_[Probe(key)];
    if (std::exchange(cell, {key, value}).value == kNone) Reserve(++size_);
  }

  // The key must be there.
  void Erase(uint32_t key) {
    size_t hole = Probe(key);
    for (size_t at = Next(hole); cells_[at].value != kNone; at = Next(at)) {
      // The copy stays if its probes pass the hole. Both differences may wrap.
      cells_[hole] = cells_[at];
      hole = at - Home(cells_[at].key) >= at - hole ? at : hole;
    }
    cells_[hole] = {};
    --size_;
  }

  // For snapshots.
  template <typename Archive>
  void Save(Archive& archive) const {
    archive(size_);
    for (const auto [key, value] : cells_) {
      if (value != kNone) archive(key, value);
    }
  }
  template <typename Archive>
  void Load(Archive& archive) {
    uint64_t size = 0;
    archive(size);
    Reserve(size);
    for (Cell cell; size > 0; --size) {
      archive(cell.key, cell.value);
      Set(cell.key, cell.value);
    }
  }

 private:
  struct Cell {
    uint32_t key = 0;
    uint32_t value = kNone;
  };

  size_t Home(uint32_t key) const {
    return (absl::Hash<uint32_t>()(key) & UINT32_MAX) * cells_.size() >> 32;
  }
  size_t Next(size_t at) const { return at + 1 == cells_.size() ? 0 : at + 1; }
  size_t Probe(uint32_t key) const {
    size_t at = Home(key);
    while (cells_[at].value != kNone && cells_[at].key != key) at = Next(at);
    return at;
  }
  // Keeps the cells between 60% and 75% full as the map grows.
  void Reserve(size_t size) {
    if (4 * size <= 3 * cells_.size()) return;
    for (const Cell cell :
         std::exchange(cells_, std::vector<Cell>(size * 5 / 3))) {
      if (cell.value != kNone) cells_[Probe(cell.key)] = cell;
    }
  }

  std::vector<Cell> cells_{16};
  uint64_t size_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_PACKED_MAP_H_
