// The topic steps, which trade the likelihood of a batch against
// lambda * |topics - anchor|^2 with beta held fixed. docs/model.md has the
// formulas.

#ifndef CITECAST_CORE_LEARNING_TOPIC_STEP_H_
#define CITECAST_CORE_LEARNING_TOPIC_STEP_H_

#include <cstddef>

#include "absl/types/span.h"
#include "core/events/settings.h"
#include "core/kernels/columns.h"
#include "core/learning/risk_sets.h"

namespace citecast {

struct TopicStepSummary {
  Columns topics;  // Of every paper: the anchor, where it did not move.
  size_t papers_moved = 0;
  // Whether the gradient, projected onto the simplex and divided by 2 * lambda,
  // fell below 1e-4 everywhere. That bounds the distance to the minimum.
  bool converged = true;
};

// The closed form, which leaves out the denominators. Only cited papers move.
TopicStepSummary ApproximateTopicStep(const RiskSets& risk_sets,
                                      absl::Span<const double> beta,
                                      const Columns& anchor, double lambda);

// The minimum over the topics of all papers at risk, or of the cited ones.
TopicStepSummary FullTopicStep(const DivisibleRiskSets& risk_sets,
                               absl::Span<const double> beta,
                               const Columns& anchor, double lambda, Move move);

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_TOPIC_STEP_H_
