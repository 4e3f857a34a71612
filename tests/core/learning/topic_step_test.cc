#include "core/learning/topic_step.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "tests/core/testing/batch.h"
#include "tests/core/testing/events.h"

namespace citecast {
namespace {

class TopicStepTest : public ::testing::TestWithParam<double> {
 protected:
  // At a minimum on the simplex, every topic in use has the row's least slope.
  // A paper that may not move must not have.
  void ExpectOptimal(const TopicStepSummary& summary, Move move,
                     bool denominators) const {
    const double lambda = GetParam();
    const Eigen::MatrixXd anchor = batch_.Plain(batch_.topics());
    const Eigen::MatrixXd omega = batch_.Plain(summary.topics);
    const Eigen::MatrixXd slopes =
        batch_.TopicGradient(Eigen::VectorXd::Map(beta_.data(), 14), omega,
                             denominators) /
            (2 * lambda) +
        (omega - anchor);
    EXPECT_TRUE(summary.converged);
    EXPECT_GT((omega - anchor).cwiseAbs().maxCoeff(), 0.01);
    for (PaperIndex paper = 0; paper < omega.rows(); ++paper) {
      if (move == Move::kAll ? paper >= risk_sets_.rows()
                             : !batch_.IsCited(paper)) {
        ASSERT_EQ(omega.row(paper), anchor.row(paper));
        continue;
      }
      ASSERT_NEAR(omega.row(paper).sum(), 1, 1e-5);
      ASSERT_GE(omega.row(paper).minCoeff(), 0);
      for (Eigen::Index k = 0; k < omega.cols(); ++k) {
        if (omega(paper, k) > 1e-4) {
          ASSERT_NEAR(slopes(paper, k), slopes.row(paper).minCoeff(), 1e-3);
        }
      }
    }
  }

  const testing::HeldBatch batch_{testing::SimulatedLibrary(1100, 6), 100};
  const ExactRiskSets risk_sets_ = batch_.risk_sets();
  const std::vector<double> beta_ = {0.02, 0,  0.05, 0,  0,  0,  0.01,
                                     0,    15, 20,   -5, 10, 30, 8};
};

TEST_P(TopicStepTest, FullStepIsOptimalOverAllPapers) {
  ExpectOptimal(
      FullTopicStep(risk_sets_, beta_, batch_.topics(), GetParam(), Move::kAll),
      Move::kAll, true);
}

TEST_P(TopicStepTest, FullStepIsOptimalOverCitedPapers) {
  ExpectOptimal(FullTopicStep(risk_sets_, beta_, batch_.topics(), GetParam(),
                              Move::kCited),
                Move::kCited, true);
}

TEST_P(TopicStepTest, ApproximateStepIsOptimalWithoutTheDenominators) {
  ExpectOptimal(
      ApproximateTopicStep(risk_sets_, beta_, batch_.topics(), GetParam()),
      Move::kCited, false);
}

INSTANTIATE_TEST_SUITE_P(Lambdas, TopicStepTest, ::testing::Values(1, 30, 300));

}  // namespace
}  // namespace citecast
