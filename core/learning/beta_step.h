#ifndef CITECAST_CORE_LEARNING_BETA_STEP_H_
#define CITECAST_CORE_LEARNING_BETA_STEP_H_

#include <optional>
#include <vector>

#include "Eigen/Core"
#include "absl/status/statusor.h"
#include "core/learning/partial_likelihood.h"

namespace citecast {

struct BetaStepSummary {
  Eigen::VectorXd beta;
  // Empty for a coefficient that the batch does not determine.
  std::vector<std::optional<double>> standard_errors;
  // With the prior's precision, from near the top.
  Eigen::MatrixXd information;
  double start_value = 0;
  double value = 0;
  // Whether g' H^-1 g fell below the tolerance, for gradient g and information
  // H, or the gains fell below rounding noise.
  bool converged = false;
};

// Climbs from `start` by Newton's method. Coefficients that the batch does not
// determine stay as they are. Running out of iterations is not an error: the
// summary holds the best point reached. Fails if the batch is perfectly
// separated, as no finite beta is then the best.
absl::StatusOr<BetaStepSummary> BetaStep(const PartialLikelihood& likelihood,
                                         const Eigen::VectorXd& start,
                                         double tolerance = 1e-6);

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_BETA_STEP_H_
