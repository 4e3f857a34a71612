#ifndef CITECAST_CORE_LEARNING_ROW_FEATURES_H_
#define CITECAST_CORE_LEARNING_ROW_FEATURES_H_

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/features/evidence.h"
#include "core/features/extended_features.h"
#include "core/learning/scene.h"

namespace citecast {

// One head's view of one draft in the extended model: its evidence, and all the
// features of any papers. Training and queries both go through it. Borrows its
// arguments.
class RowFeatures {
 public:
  // Changes a paper's row of the shared columns to what the draft saw.
  using Rewind =
      absl::FunctionRef<void(PaperIndex, absl::Span<Column>, size_t row)>;

  RowFeatures(const Scene& scene, const Draft& draft, size_t head);

  const HeadFeatures& head() const { return head_; }
  const Evidence& evidence() const { return evidence_; }
  const CiterTerms& terms() const { return terms_; }

  // Computes at most a block of papers. Returns the columns in feature order,
  // which last until the next call. Rows past the last paper are finite.
  absl::Span<const Column* const> Compute(absl::Span<const PaperIndex> papers,
                                          Rewind rewind);
  // The scores of any number of papers, by the head's present weights.
  std::vector<float> Score(absl::Span<const PaperIndex> papers, Rewind rewind);

  static void AsTheyAre(PaperIndex /*paper*/, absl::Span<Column> /*shared*/,
                        size_t /*row*/) {}

 private:
  const Scene& scene_;
  const HeadFeatures head_;
  const CiterTerms terms_;
  const std::vector<float> weights_;
  Evidence evidence_;
  std::vector<Column> shared_;
  std::vector<Column> signals_;
  std::vector<Column> fixed_;
  std::vector<Column> topics_;
  std::vector<const Column*> table_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_ROW_FEATURES_H_
