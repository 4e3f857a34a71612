#ifndef CITECAST_CORE_LEARNING_SAMPLER_H_
#define CITECAST_CORE_LEARNING_SAMPLER_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "core/features/draft.h"
#include "core/learning/past_profiles.h"
#include "core/learning/pending_batch.h"
#include "core/learning/row_features.h"
#include "core/learning/sampled_risk_sets.h"
#include "core/learning/scene.h"

namespace citecast {

// An observation of a batch, as one head is to see it.
struct Lesson {
  size_t observation = 0;
  Draft draft;
  std::vector<PaperIndex> cited;  // Without the draft's known references.
};

// Draws the risk sets of a batch, with the features that each citer saw, and
// without scanning the library. The cited papers are always in. Papers with
// evidence are drawn by their present score, and the others from a mixture of
// popular, recent and all. Each stands for 1 / its chance of being drawn.
// Borrows its arguments.
class Sampler {
 public:
  Sampler(const Scene& scene, const Batch& batch);

  // There is at least one lesson. Runs on all cores; the draws are seeded by
  // the citer and the head.
  SampledRiskSets Draw(size_t head, absl::Span<const Lesson> lessons) const;

 private:
  class Drawing;

  const Scene& scene_;
  const Batch& batch_;
  const PastProfiles past_;
  // The references of the latest papers, with repeats, and each one's count.
  std::vector<PaperIndex> popular_;
  absl::flat_hash_map<PaperIndex, uint32_t> popularity_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_SAMPLER_H_
