#ifndef CITECAST_CORE_BASE_SLOTS_H_
#define CITECAST_CORE_BASE_SLOTS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

namespace citecast {

// Numbers keys in order of first mention. A query looks up tens of thousands,
// and a general hash map takes several times as long.
class Slots {
 public:
  static constexpr size_t kNone = UINT32_MAX;

  const std::vector<uint32_t>& keys() const { return keys_; }
  size_t Find(uint32_t key) const { return cells_[Probe(key)].slot; }
  size_t Add(uint32_t key) {
    Cell& cell = cells_[Probe(key)];
    if (cell.slot != kNone) return cell.slot;
    cell = {key, static_cast<uint32_t>(keys_.size())};
    keys_.push_back(key);
    if (2 * keys_.size() > cells_.size()) Grow();
    return keys_.size() - 1;
  }

 private:
  struct Cell {
    uint32_t key = UINT32_MAX;
    uint32_t slot = kNone;
  };

  size_t Probe(uint32_t key) const {
    size_t at = key * 0x9E3779B1U >> (32 - bits_);
    while (cells_[at].key != key && cells_[at].slot != kNone) {
      at = (at + 1) & (cells_.size() - 1);
    }
    return at;
  }
  void Grow() {
    bits_ += bits_ < 16 ? 4 : 1;
    cells_.assign(size_t{1} << bits_, {});
    for (uint32_t slot = 0; slot < keys_.size(); ++slot) {
      cells_[Probe(keys_[slot])] = {keys_[slot], slot};
    }
  }

  int bits_ = 8;
  std::vector<Cell> cells_{size_t{1} << bits_};
  std::vector<uint32_t> keys_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_SLOTS_H_
