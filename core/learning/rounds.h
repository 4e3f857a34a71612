// What the updates of both models share.

#ifndef CITECAST_CORE_LEARNING_ROUNDS_H_
#define CITECAST_CORE_LEARNING_ROUNDS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "Eigen/Core"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/learning/beta_step.h"
#include "core/learning/partial_likelihood.h"
#include "core/learning/update.h"

namespace citecast {

inline Eigen::Map<const Eigen::VectorXd> AsVector(
    absl::Span<const double> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

// The first observation of the shortest tail with `window` citations.
size_t WindowStart(const std::vector<Observation>& observations,
                   uint32_t window);

// One model's beta step, which updates the head that it is given.
using Refit = absl::FunctionRef<absl::StatusOr<BetaStepSummary>(
    PartialLikelihood, Head&)>;

// Runs the beta step of result.model's draft head, on the observations from
// `first` on, in turn with the topic step. `topics` are the batch's papers'.
absl::Status Alternate(const Scene& scene, const DivisibleRiskSets& batch,
                       const Columns& topics, size_t first, Refit refit,
                       UpdateResult& result);

// What a full update minimises: -log L + lambda * |topics - anchor|^2.
double UpdateObjective(const RiskSets& batch, absl::Span<const double> beta,
                       const Columns& topics, const Columns& anchor,
                       double lambda);

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_ROUNDS_H_
