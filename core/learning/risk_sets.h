#ifndef CITECAST_CORE_LEARNING_RISK_SETS_H_
#define CITECAST_CORE_LEARNING_RISK_SETS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/features/paper_features.h"
#include "core/kernels/columns.h"
#include "core/kernels/kernels.h"

namespace citecast {

// One citing paper, whose citations share a denominator.
struct Observation {
  PaperIndex citer = 0;
  // Its risk set is the present papers below `size` that are not `excluded`.
  PaperIndex size = 0;
  std::vector<PaperIndex> excluded;  // Ascending.
  std::vector<PaperIndex> cited;     // Ascending.
  CiterTerms terms;
};

// Says that a cell of a block held `value` when an observation was made, and
// was overwritten before the next.
struct PastValue {
  uint32_t observation;
  uint16_t link;
  uint16_t row;
  float value;
};

// The part of an ascending list that lies in a block.
absl::Span<const PaperIndex> InBlock(absl::Span<const PaperIndex> papers,
                                     size_t block);

// The exact risk sets of a batch, as one table of link statistics and the
// changes that take it back to each observation's moment. Immutable.
class RiskSets {
 public:
  // `past` has a list for each block, oldest first. Sizes never fall from one
  // observation to the next, and there is at least one.
  RiskSets(std::vector<Observation> observations, Columns links,
           Columns offsets, std::vector<std::vector<PastValue>> past);

  const std::vector<Observation>& observations() const { return observations_; }
  // The rows, and the blocks, that some risk set reaches.
  size_t rows() const { return observations_.back().size; }
  size_t blocks() const { return (rows() + kBlockRows - 1) / kBlockRows; }

  // One block as one observation saw it.
  struct View {
    size_t observation;
    absl::Span<const Column* const> table;  // In feature order.
    const Column& offsets;
  };
  // Visits the observations from the last back to `first`, passing over those
  // whose risk set ends before the block. The block stays in cache throughout.
  void Walk(size_t block, absl::Span<const Column> topics, size_t first,
            absl::FunctionRef<void(const View&)> visit) const;

  // The same observations over these ascending papers alone, renumbered from 0.
  // They must include every paper cited.
  RiskSets Only(absl::Span<const PaperIndex> papers) const;
  // The same observations with these papers out of every risk set.
  RiskSets Without(absl::Span<const PaperIndex> papers) const;

 private:
  std::vector<Observation> observations_;
  Columns links_;
  Columns offsets_;
  std::vector<std::vector<PastValue>> past_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_RISK_SETS_H_
