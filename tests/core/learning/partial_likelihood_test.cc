#include "core/learning/partial_likelihood.h"

#include <cmath>

#include "gtest/gtest.h"
#include "tests/core/testing/batch.h"
#include "tests/core/testing/events.h"

namespace citecast {
namespace {

// The batch straddles the end of a block, and has citations that expire in it.
class PartialLikelihoodTest : public ::testing::Test {
 protected:
  PartialLikelihoodTest() {
    beta_ << 0.02, 0.001, 0.05, -0.002, 0.003, -0.004, 0.01, 0.001, 5, 8, -2, 4;
  }

  double Plain(const Eigen::VectorXd& beta) const {
    return batch_.LogLikelihood(beta, omega_);
  }

  const testing::HeldBatch batch_{testing::SimulatedLibrary(1040, 4), 40};
  const Eigen::MatrixXd omega_ = batch_.Plain(batch_.topics());
  const ExactRiskSets risk_sets_ = batch_.risk_sets();
  const PartialLikelihood likelihood_{risk_sets_, batch_.topics()};
  Eigen::VectorXd beta_{12};
};

TEST_F(PartialLikelihoodTest, ValueMatchesTheFormula) {
  const PartialLikelihood::Point point = likelihood_.At(beta_);
  EXPECT_NEAR(point.value, Plain(beta_), point.noise);
  EXPECT_LT(point.noise, 1e-2);
  EXPECT_NEAR(likelihood_.uniform_value(), Plain(0 * beta_), 1e-6);
}

TEST_F(PartialLikelihoodTest, DerivativesMatchFiniteDifferences) {
  const PartialLikelihood::Point point = likelihood_.At(beta_);
  const Eigen::MatrixXd information = likelihood_.Information(point);
  // Steps of a hundredth of a standard error make every entry of order 1.
  constexpr double kStep = 0.01;
  const Eigen::MatrixXd steps =
      (kStep * information.diagonal().cwiseSqrt().cwiseInverse()).asDiagonal();
  for (Eigen::Index f = 0; f < beta_.size(); ++f) {
    const Eigen::VectorXd up = beta_ + steps.col(f);
    const Eigen::VectorXd down = beta_ - steps.col(f);
    EXPECT_NEAR(point.gradient[f] * steps(f, f) / kStep,
                (Plain(up) - Plain(down)) / (2 * kStep), 1e-4);
    for (Eigen::Index g = 0; g < beta_.size(); ++g) {
      const double second =
          Plain(up + steps.col(g)) - Plain(up - steps.col(g)) -
          Plain(down + steps.col(g)) + Plain(down - steps.col(g));
      EXPECT_NEAR(
          information(f, g) * steps(f, f) * steps(g, g) / (kStep * kStep),
          -second / (4 * kStep * kStep), 1e-4);
    }
  }
}

TEST_F(PartialLikelihoodTest, WithoutTopicsItHasTheLinksAlone) {
  const Columns none;
  beta_.tail(4).setZero();
  EXPECT_NEAR(PartialLikelihood(risk_sets_, none).At(beta_.head(kLinks)).value,
              Plain(beta_), 1e-3);
}

}  // namespace
}  // namespace citecast
