#include "core/learning/beta_step.h"

#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "core/engine/apply.h"
#include "core/ranking/scores.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/batch.h"
#include "tests/core/testing/events.h"

namespace citecast {
namespace {

using ::testing::HasSubstr;
using testing::Paper;

absl::StatusOr<BetaStepSummary> Fit(const testing::HeldBatch& batch,
                                    double start = 0) {
  const ExactRiskSets risk_sets = batch.risk_sets();
  const PartialLikelihood likelihood(risk_sets, batch.topics());
  return BetaStep(likelihood,
                  Eigen::VectorXd::Constant(likelihood.in_use().size(), start));
}

// Draws each paper's two references from the `paper` model itself.
std::vector<Event> Draw(const std::vector<double>& beta, int papers) {
  std::mt19937 random(3);
  std::exponential_distribution<float> exponential;
  EngineState state;
  std::vector<Event> events;
  for (int i = 0; i < papers; ++i) {
    std::vector<float> topics(beta.size() - kLinks);
    for (float& share : topics) share = std::pow(exponential(random), 3.0F);
    const std::string id = std::to_string(i);
    // The paper comes first without references, to bring the clock to its day.
    ApplyEvent(Paper(id, i, {}, topics), {}, state);
    CatchUp(state);
    state.model.heads[1].beta = beta;
    const Scene scene = state.scene();
    const Draft draft = scene.DraftOf(i);
    const Scores scores = Scorer(scene, draft).ScoreAll();
    std::vector<double> chances(i);
    for (int j = 0; j < i; ++j) chances[j] = std::exp(scores.LogProbability(j));
    std::discrete_distribution<int> pick(chances.begin(), chances.end());
    std::vector<std::string> references;
    for (int n = 0; n < 2 && i >= 50; ++n) {
      references.push_back(std::to_string(pick(random)));
    }
    events.push_back(Paper(id, i, references, topics));
    ApplyEvent(testing::As(Learning::kHistory, events.back()), {}, state);
  }
  return events;
}

TEST(BetaStepTest, RecoversASimulatedBeta) {
  const std::vector<double> truth = {-0.1, 0.01, 0.3, 0, 0, 0,
                                     0.4,  -0.1, 4,   2, -3};
  const auto fit = Fit(testing::HeldBatch(Draw(truth, 1500), 1400));
  ASSERT_TRUE(fit.ok()) << fit.status();
  EXPECT_TRUE(fit->converged);
  for (size_t f = 0; f < truth.size(); ++f) {
    const double error = fit->standard_errors[f].value_or(0);
    EXPECT_NEAR(fit->beta.data()[f], truth[f], 3.5 * error) << f;
  }
  for (const size_t f : {size_t{kInDegree}, size_t{kRecentInDegree}, kLinks}) {
    EXPECT_LT(fit->standard_errors[f].value_or(1e9), std::abs(truth[f]) / 4)
        << f;
  }
}

TEST(BetaStepTest, ReachesTheSameTopFromAWildStart) {
  const testing::HeldBatch batch(testing::SimulatedLibrary(700, 4), 100);
  const auto tame = Fit(batch);
  ASSERT_TRUE(tame.ok());
  for (const double start : {-1e4, 0.5, 50.0, 1e30}) {
    const auto wild = Fit(batch, start);
    ASSERT_TRUE(wild.ok());
    EXPECT_TRUE(wild->converged);
    EXPECT_NEAR(wild->value, tame->value, 1e-2) << start;
  }
}

TEST(BetaStepTest, LeavesAConstantFeatureAlone) {
  std::vector<Event> events = testing::SimulatedLibrary(400, 4);
  for (Event& event : events)
    std::get<PaperEvent>(event.kind).topics = {0.3, 0.7};
  const auto fit = Fit(testing::HeldBatch(events, 100));
  ASSERT_TRUE(fit.ok());
  EXPECT_TRUE(fit->converged);
  EXPECT_NEAR(fit->beta[kLinks], 0, 1e-9);
  EXPECT_EQ(fit->standard_errors[kLinks], std::nullopt);
  EXPECT_NE(fit->standard_errors[kInDegree], std::nullopt);
}

TEST(BetaStepTest, SharesWeightBetweenDuplicatedFeatures) {
  std::vector<Event> events = testing::SimulatedLibrary(400, 4);
  for (Event& event : events) {
    std::vector<float>& topics = std::get<PaperEvent>(event.kind).topics;
    topics.push_back(topics[0]);
  }
  const auto fit = Fit(testing::HeldBatch(events, 100));
  ASSERT_TRUE(fit.ok());
  EXPECT_TRUE(fit->converged);
  EXPECT_GT(fit->beta[kLinks], 1);
  EXPECT_NEAR(fit->beta[kLinks], fit->beta[kLinks + 4], 1e-2);
  EXPECT_EQ(fit->standard_errors[kLinks], std::nullopt);
  EXPECT_NE(fit->standard_errors[kLinks + 1], std::nullopt);
}

TEST(BetaStepTest, NamesPerfectSeparation) {
  std::vector<Event> events = {Paper("star", 0)};
  for (int i = 0; i < 30; ++i)
    events.push_back(Paper(std::to_string(i), i, {"star"}));
  EXPECT_THAT(
      std::string(Fit(testing::HeldBatch(events, 20)).status().message()),
      HasSubstr("perfectly separated"));
}

}  // namespace
}  // namespace citecast
