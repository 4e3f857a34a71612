#ifndef CITECAST_CORE_LEARNING_PENDING_BATCH_H_
#define CITECAST_CORE_LEARNING_PENDING_BATCH_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/features/paper_features.h"
#include "core/graph/library.h"
#include "core/learning/risk_sets.h"

namespace citecast {

// Says that a shared cell held `value` when an observation was made, and was
// overwritten before the next.
struct PastValue {
  uint32_t observation;
  uint16_t column;
  uint16_t row;  // In its block.
  float value;
};

// Observations that each have a citation, in the order made, without terms.
struct Batch {
  std::vector<Observation> observations;
  std::vector<std::vector<PastValue>> past;  // By block, oldest first.
};

// The citations since the last update, one observation for each citer, with
// what it takes to see the link statistics as each citer saw them.
class PendingBatch {
 public:
  size_t citations() const { return citations_; }
  size_t observations() const { return observations_.size(); }
  // The memory that the cached link features take.
  size_t PastBytes() const;
  bool Has(PaperIndex citer) const { return open_.contains(citer); }

  // Adds citations that are about to join the graph. A citer's first call fixes
  // its risk set and its features, so the features must have caught up with the
  // library by then. A paper that arrives later is not learned from.
  void Add(const Library& library, PaperIndex citer,
           absl::Span<const PaperIndex> cited);

  // Must hear of every shared cell that the features overwrite.
  void Remember(PaperIndex paper, size_t column, float old);

  // Each keeps the batch true to a change in the library.
  void RemoveCitation(PaperIndex citer, PaperIndex cited);
  void RemovePaper(PaperIndex paper);
  void Merge(PaperIndex from, PaperIndex into);

  Batch ToBatch() const;

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(observations_, open_, past_, remembered_, citations_);
  }

 private:
  void Edit(absl::FunctionRef<void(Observation&)> edit);

  std::vector<Observation> observations_;
  absl::flat_hash_map<PaperIndex, uint32_t> open_;  // By citer.
  std::vector<std::vector<PastValue>> past_;        // By block.
  // The cells in `past_` for the latest observation.
  absl::flat_hash_set<uint64_t> remembered_;
  size_t citations_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_PENDING_BATCH_H_
