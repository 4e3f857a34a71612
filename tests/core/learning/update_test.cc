#include "core/learning/update.h"

#include <vector>

#include "core/learning/rounds.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/batch.h"
#include "tests/core/testing/events.h"

namespace citecast {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

class UpdateTest : public ::testing::Test {
 protected:
  UpdateTest() { trained_.version = 1; }

  static UpdateResult Run(const testing::HeldBatch& batch, const Model& model,
                          ModelSettings settings) {
    settings.model = ModelKind::kPaper;
    const EngineState& state = batch.state();
    return UpdatePaperModel(
               {settings, state.library, state.text, state.topic_model,
                state.features, model, *state.dense},
               state.pending.ToBatch())
        .value();
  }

  const std::vector<Event> events_ = testing::SimulatedLibrary(900, 5);
  const testing::HeldBatch batch_{events_, 120};
  Model trained_{ModelKind::kPaper, 5};
};

TEST_F(UpdateTest, TheFirstUpdateIsABetaStepAlone) {
  const UpdateResult result =
      Run(batch_, Model(ModelKind::kPaper, 5), {.rounds = 3});
  EXPECT_FALSE(result.topics.has_value());
  EXPECT_EQ(result.progress.rounds, 1);
  EXPECT_EQ(result.model.version, 1);
  EXPECT_NEAR(result.progress.value_before,
              batch_.LogLikelihood(Eigen::VectorXd::Zero(13),
                                   batch_.Plain(batch_.topics())),
              1e-2);
}

TEST_F(UpdateTest, TheObjectiveNeverRisesInFullMode) {
  const Eigen::MatrixXd anchor = batch_.Plain(batch_.topics());
  const auto objective = [&](const Model& model, const Eigen::MatrixXd& omega) {
    return 30 * (omega - anchor).squaredNorm() -
           batch_.LogLikelihood(
               Eigen::VectorXd::Map(model.draft().beta.data(), 13), omega);
  };
  for (const Move move : {Move::kAll, Move::kCited}) {
    Eigen::MatrixXd omega = anchor;
    double last = objective(trained_, omega);
    for (uint32_t rounds = 1; rounds <= 5; ++rounds) {
      const UpdateResult result =
          Run(batch_, trained_, {.rounds = rounds, .move = move});
      const double after_beta_step = objective(result.model, omega);
      omega = batch_.Plain(result.topics.value());
      const double after_topic_step = objective(result.model, omega);
      EXPECT_LT(after_beta_step, last);
      EXPECT_LT(after_topic_step, after_beta_step);
      EXPECT_NEAR(UpdateObjective(batch_.risk_sets(), result.model.draft().beta,
                                  result.topics.value(), batch_.topics(), 30),
                  after_topic_step, 1e-2);
      last = after_topic_step;
    }
  }
}

TEST_F(UpdateTest, ACoefficientThatWouldRunAwayIsHeld) {
  // Only the last citer and a paper that it does not cite have the last topic.
  std::vector<Event> events = events_;
  for (Event& event : events)
    std::get<PaperEvent>(event.kind).topics.push_back(0);
  const PaperEvent last = std::get<PaperEvent>(events.back().kind);
  for (const char* id : {"uncited", "citer"}) {
    events.push_back({PaperEvent{.id = id,
                                 .time = last.time,
                                 .references = {last.id},
                                 .topics = {9, 0, 0, 0, 0, 1}}});
  }
  const UpdateResult result =
      Run(testing::HeldBatch(events, 120), Model(ModelKind::kPaper, 6), {});
  EXPECT_NEAR(result.model.draft().beta.back(),
              Model(ModelKind::kPaper, 6).draft().beta.back(), 10);
}

TEST_F(UpdateTest, RoundsStopOnceTheyGainNothing) {
  EXPECT_LT(
      Run(batch_, trained_, {.lambda = 1e6, .rounds = 50}).progress.rounds, 5);
}

TEST_F(UpdateTest, AShortWindowEqualsAFitOnThoseObservationsAlone) {
  const testing::HeldBatch tail(events_, 50);
  const auto citations =
      static_cast<uint32_t>(tail.state().pending.citations());
  const auto first = tail.risk_sets().observations().front().cited.size();
  const UpdateResult alone = Run(tail, trained_, {.mode = Mode::kBeta});
  // The window is rounded up to whole observations.
  for (const uint32_t window :
       {citations, citations - static_cast<uint32_t>(first) + 1}) {
    const UpdateResult windowed =
        Run(batch_, trained_, {.mode = Mode::kBeta, .window = window});
    EXPECT_EQ(windowed.progress.fitted_citations, citations);
    EXPECT_THAT(windowed.model.draft().beta,
                Pointwise(DoubleNear(1e-9), alone.model.draft().beta));
  }
  EXPECT_NE(Run(batch_, trained_, {.mode = Mode::kBeta}).model.draft().beta,
            alone.model.draft().beta);
}

}  // namespace
}  // namespace citecast
