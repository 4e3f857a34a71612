#include "core/learning/beta_step.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/learning/inverse_information.h"

namespace citecast {
namespace {

using Point = PartialLikelihood::Point;

constexpr int kMaxIterations = 100;
constexpr int kMaxStepCuts = 60;
// The decrement is the squared distance to the top, in standard errors.
constexpr double kNearDecrement = 0.25;
constexpr double kQuickGain = 0.1;
constexpr double kFairGain = 0.8;
// A likelihood this near to 1 can only be approached, never reached.
constexpr double kSeparatedValue = -1e-3;

// The first point along `step` that is no worse, cutting the step each time.
std::optional<Point> Search(const PartialLikelihood& likelihood,
                            const Point& from, Eigen::VectorXd step) {
  for (int cut = 0; cut < kMaxStepCuts; ++cut) {
    Point to = likelihood.At(from.beta + step);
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

// Folds into `inverse` the curvature seen between two points, by the BFGS rule.
void LearnCurvature(const Point& from, const Point& to,
                    Eigen::MatrixXd& inverse) {
  const Eigen::VectorXd step = to.beta - from.beta;
  const Eigen::VectorXd change = from.gradient - to.gradient;
  const double curvature = step.dot(change);
  if (!(curvature > 0)) return;
  const Eigen::VectorXd foreseen = inverse * change;
  inverse += ((1 + change.dot(foreseen) / curvature) * step * step.transpose() -
              foreseen * step.transpose() - step * foreseen.transpose()) /
             curvature;
}

// The information costs several passes, so it is kept for as long as it gains
// quickly. It is measured once more near the top, for the standard errors.
BetaStepSummary Climb(const PartialLikelihood& likelihood, Point point,
                      double tolerance) {
  BetaStepSummary summary;
  Eigen::MatrixXd inverse;
  bool is_near = false;
  bool is_blind = false;
  double last_decrement = std::numeric_limits<double>::infinity();
  for (int iteration = 0;; ++iteration) {
    const auto measure = [&] {
      return point.gradient.dot(inverse * point.gradient);
    };
    const double near = std::max(kNearDecrement, 1000 * tolerance);
    if (iteration == 0 || (!is_near && measure() < near) ||
        measure() > (is_near ? kQuickGain : kFairGain) * last_decrement) {
      summary.information = likelihood.Information(point);
      const InverseInformation exact(summary.information);
      inverse = exact.matrix();
      summary.standard_errors = exact.StandardErrors();
      is_blind = exact.Misses(point.gradient);
      is_near = measure() < near;
    }
    const double decrement = measure();
    if (decrement < tolerance ||
        (decrement < point.noise && decrement >= last_decrement)) {
      summary.converged = !is_blind;
      break;
    }
    if (iteration == kMaxIterations) break;
    std::optional<Point> next =
        Search(likelihood, point, inverse * point.gradient);
    if (!next) break;
    LearnCurvature(point, *next, inverse);
    point = *std::move(next);
    last_decrement = decrement;
  }
  summary.beta = std::move(point.beta);
  summary.value = point.value;
  return summary;
}

}  // namespace

absl::StatusOr<BetaStepSummary> BetaStep(const PartialLikelihood& likelihood,
                                         const Eigen::VectorXd& start,
                                         double tolerance) {
  Point point = likelihood.At(start);
  const double start_value = point.value;

  // From a wild start one paper has all the probability, and the information
  // shows no way back. From zero there always is one.
  const Eigen::VectorXd zero = start - start.cwiseProduct(likelihood.in_use());
  std::optional<BetaStepSummary> best;
  if (start != zero &&
      (likelihood.has_prior() || point.value >= likelihood.uniform_value())) {
    best = Climb(likelihood, point, tolerance);
  }
  if (!best || !best->converged) {
    BetaStepSummary afresh = Climb(
        likelihood, start == zero ? std::move(point) : likelihood.At(zero),
        tolerance);
    if (!best || afresh.value > best->value) best = std::move(afresh);
  }
  best->start_value = start_value;
  if (best->value > kSeparatedValue && !likelihood.has_prior()) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the ", likelihood.citations(),
        " citations of the batch are perfectly separated from the papers not "
        "cited, so no finite coefficients fit them best; more citations are "
        "needed"));
  }
  return *std::move(best);
}

}  // namespace citecast
