#ifndef CITECAST_CORE_FEATURES_PAPER_SLOTS_H_
#define CITECAST_CORE_FEATURES_PAPER_SLOTS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/graph/citation_graph.h"

namespace citecast {

// Numbers papers in order of first mention. A query looks up tens of thousands,
// and a general hash map takes several times as long.
class PaperSlots {
 public:
  static constexpr size_t kNone = UINT32_MAX;

  const std::vector<PaperIndex>& papers() const { return papers_; }
  size_t Find(PaperIndex paper) const { return cells_[Probe(paper)].slot; }
  size_t Add(PaperIndex paper) {
    Cell& cell = cells_[Probe(paper)];
    if (cell.slot != kNone) return cell.slot;
    cell = {paper, static_cast<uint32_t>(papers_.size())};
    papers_.push_back(paper);
    if (2 * papers_.size() > cells_.size()) Grow();
    return papers_.size() - 1;
  }

 private:
  struct Cell {
    PaperIndex paper = UINT32_MAX;
    uint32_t slot = kNone;
  };

  size_t Probe(PaperIndex paper) const {
    size_t at = paper * 0x9E3779B1U >> (32 - bits_);
    while (cells_[at].paper != paper && cells_[at].slot != kNone) {
      at = (at + 1) & (cells_.size() - 1);
    }
    return at;
  }
  void Grow() {
    bits_ += bits_ < 16 ? 4 : 1;
    cells_.assign(size_t{1} << bits_, {});
    for (uint32_t slot = 0; slot < papers_.size(); ++slot) {
      cells_[Probe(papers_[slot])] = {papers_[slot], slot};
    }
  }

  int bits_ = 8;
  std::vector<Cell> cells_{size_t{1} << bits_};
  std::vector<PaperIndex> papers_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_PAPER_SLOTS_H_
