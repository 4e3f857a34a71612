#include "core/learning/beta_step.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <utility>

#include "core/learning/inverse_information.h"

namespace citecast {
namespace {

using Point = PartialLikelihood::Point;

constexpr int kMaxIterations = 100;
constexpr int kMaxStepCuts = 60;
constexpr double kDecrementTolerance = 1e-6;
// A likelihood this near to 1 can only be approached, never reached.
constexpr double kSeparatedValue = -1e-3;

// The first point along `step` that is no worse, cutting the step each time.
std::optional<Point> Search(const PartialLikelihood& likelihood,
                            const Point& from, Eigen::VectorXd step) {
  for (int cut = 0; cut < kMaxStepCuts; ++cut) {
    Point to = likelihood.At(from.beta + step);
    if (getenv("DBG")) fprintf(stderr, "   try %.4f\n", to.value);
    if (!std::isfinite(to.value) || !to.gradient.allFinite()) {
      step *= 1e-3;
      continue;
    }
    if (to.value >= from.value - from.noise) return to;
    // The peak of the parabola through what is known, within reason.
    const double slope = from.gradient.dot(step);
    step *= std::clamp(slope / (2 * (slope + from.value - to.value)), 0.1, 0.5);
  }
  return std::nullopt;
}

BetaStepSummary Climb(const PartialLikelihood& likelihood, Point point) {
  BetaStepSummary summary;
  double last_decrement = std::numeric_limits<double>::infinity();
  for (int iteration = 0;; ++iteration) {
    const InverseInformation inverse(likelihood.Information(point));
    const Eigen::VectorXd step = inverse.matrix() * point.gradient;
    const double decrement = point.gradient.dot(step);
    if (getenv("DBG"))
      fprintf(stderr, "%ld it %d v %.4f dec %g\n", point.beta.size(), iteration,
              point.value, decrement);
    summary.standard_errors = inverse.StandardErrors();
    summary.converged =
        decrement < kDecrementTolerance ||
        (decrement < point.noise && decrement >= last_decrement);
    if (summary.converged || iteration == kMaxIterations) break;
    std::optional<Point> next = Search(likelihood, point, step);
    if (!next) break;
    point = *std::move(next);
    last_decrement = decrement;
  }
  summary.beta = std::move(point.beta);
  summary.value = point.value;
  return summary;
}

}  // namespace

absl::StatusOr<BetaStepSummary> BetaStep(const PartialLikelihood& likelihood,
                                         const Eigen::VectorXd& start) {
  Point point = likelihood.At(start);
  const double start_value = point.value;
  BetaStepSummary summary;
  if (start_value >= likelihood.uniform_value() - point.noise) {
    summary = Climb(likelihood, std::move(point));
  }
  if (!summary.converged) {
    summary =
        Climb(likelihood,
              likelihood.At(start - start.cwiseProduct(likelihood.in_use())));
  }
  summary.start_value = start_value;
  if (summary.value > kSeparatedValue) {
    return absl::FailedPreconditionError("separated");
  }
  return summary;
}

}  // namespace citecast
