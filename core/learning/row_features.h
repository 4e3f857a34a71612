#ifndef CITECAST_CORE_LEARNING_ROW_FEATURES_H_
#define CITECAST_CORE_LEARNING_ROW_FEATURES_H_

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "core/features/evidence.h"
#include "core/features/extended_features.h"
#include "core/features/partial_score.h"
#include "core/learning/scene.h"

namespace citecast {

// One head's view of one draft in the extended model: its evidence, and all the
// features of any papers. Training and queries both go through it. Borrows its
// arguments. Without a `rewind`, papers are seen as they are.
class RowFeatures {
 public:
  RowFeatures(const Scene& scene, const Draft& draft, size_t head);
  // For a caller that has the head's features already.
  RowFeatures(const Scene& scene, const Draft& draft, size_t head,
              HeadFeatures features);

  const HeadFeatures& head() const { return head_; }
  const Evidence& evidence() const { return evidence_; }
  const CiterTerms& terms() const { return terms_; }

  // Computes at most a block of papers. Returns the columns in feature order,
  // which last until this thread computes or scores again. Rows past the last
  // paper are finite.
  absl::Span<const Column* const> Compute(absl::Span<const PaperIndex> papers,
                                          const Rewind* rewind = nullptr);
  // What some features, none of which reads the topics, give the candidates, by
  // slot. Runs on all cores.
  std::vector<float> ScoreCandidates(absl::Span<const uint32_t> features,
                                     const Rewind* rewind = nullptr) const;
  // Adds to those what the `count` topics that weigh most give.
  void AddLeadingTopics(size_t count, std::vector<float>& scores) const;

 private:
  const Scene& scene_;
  const HeadFeatures head_;
  const CiterTerms terms_;
  const absl::Span<const double> beta_;
  Evidence evidence_;
  std::vector<Column> signals_;
  std::vector<Column> topics_;
  std::vector<const Column*> table_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_ROW_FEATURES_H_
