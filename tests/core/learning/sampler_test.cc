#include "core/learning/sampler.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "core/learning/judge.h"
#include "core/learning/topic_step.h"
#include "gtest/gtest.h"
#include "tests/core/testing/extended.h"

namespace citecast {
namespace {

// A trained model with a pending batch, and that batch's exact scorecard.
class SamplerTest : public ::testing::Test {
 protected:
  static constexpr size_t kPapers = 900;
  static constexpr size_t kHeld = 80;
  static constexpr size_t kDraft = 14;

  void SetUp() override {
    std::vector<Event> events = testing::SimulatedLibrary(kPapers, 6);
    for (size_t i = 0; i < kPapers - 3 * kHeld; ++i)
      events[i].learning = Learning::kHistory;
    testing::ApplyAndHold(events, kHeld, engine_);
    state_ = engine_.Read([](const EngineState& state) { return &state; });
    batch_ = state_->pending.ToBatch();
    std::iota(papers_.begin(), papers_.end(), 0);
    topics_ = state_->features.topics.Gather(papers_);
  }

  SampledRiskSets Draw(size_t head, uint32_t sample) const {
    ModelSettings settings = state_->settings;
    settings.sample = sample;
    const Scene scene{
        settings,         state_->library, state_->text,  state_->topic_model,
        state_->features, state_->model,   *state_->dense};
    std::vector<Lesson> lessons;
    for (const Observation& observation : batch_.observations) {
      Draft draft = scene.Reduced(scene.DraftOf(observation.citer),
                                  Knowledge::OfHead(head));
      draft.size = observation.size;
      draft.today = observation.today;
      lessons.push_back({lessons.size(), draft, observation.cited});
    }
    return Sampler(scene, batch_)
        .Draw(head, lessons)
        .Moving(papers_, state_->features.topics);
  }
  const Columns& topics() const { return topics_; }
  const std::vector<double>& beta(size_t head) const {
    return state_->model.heads[head].beta;
  }

  Scorecard exact_;
  // Both over the citers that the commonest head serves.
  Accuracy exact_draft_;
  Accuracy exact_baseline_;
  Engine engine_{{.q = 700, .refresh = Refresh::kManual, .sample = 200},
                 {.on_citing = [this](const Citing& citing) {
                   if (citing.citer < kPapers - kHeld) return;
                   const auto [own, popularity] = exact_.Add(citing);
                   const Draft draft = citing.scene.DraftOf(citing.citer);
                   if (draft.KnowledgeIn(citing.scene.text).head() != kDraft)
                     return;
                   exact_draft_ += own;
                   exact_baseline_ += popularity;
                 }}};
  const EngineState* state_ = nullptr;
  Batch batch_;
  std::vector<PaperIndex> papers_ = std::vector<PaperIndex>(kPapers);
  Columns topics_;
};

TEST_F(SamplerTest, DenominatorsAreNearTheExactOnes) {
  const Columns none;
  for (const size_t head : {size_t{0}, kDraft}) {
    const Columns& own = head == 0 ? none : topics();
    const auto exact = LogChances(Draw(head, 0), own, beta(head));
    const auto sampled = LogChances(Draw(head, 200), own, beta(head));
    double bias = 0;
    for (size_t i = 0; i < exact.size(); ++i) {
      EXPECT_NEAR(sampled[i][0], exact[i][0], 0.5) << head;
      bias += (sampled[i][0] - exact[i][0]) / static_cast<double>(exact.size());
    }
    EXPECT_NE(bias, 0);
    EXPECT_NEAR(bias, 0, 0.03) << head;
  }
}

TEST_F(SamplerTest, TheTopicStepGainsNearlyWhatTheExactOneDoes) {
  constexpr double kLambda = 30;
  const SampledRiskSets exact = Draw(kDraft, 0);
  const auto objective = [&](const Columns& moved) {
    const Accuracy accuracy = Judge(exact, moved, beta(kDraft), 0);
    double value =
        -accuracy.log_likelihood() * static_cast<double>(accuracy.citations());
    for (PaperIndex paper = 0; paper < kPapers; ++paper) {
      for (size_t k = 0; k < moved.width(); ++k) {
        value +=
            kLambda * std::pow(moved.at(paper, k) - topics().at(paper, k), 2);
      }
    }
    return value;
  };
  const auto gain = [&](const SampledRiskSets& sets, Move move) {
    const TopicStepSummary step =
        FullTopicStep(sets, beta(kDraft), topics(), kLambda, move);
    EXPECT_TRUE(step.converged);
    return objective(topics()) - objective(step.topics);
  };
  const double best = gain(exact, Move::kCited);
  const double sampled = gain(Draw(kDraft, 200), Move::kCited);
  EXPECT_GT(best, 0.1);
  EXPECT_LE(sampled, best + 0.01);
  EXPECT_GT(sampled, 0.95 * best);
  EXPECT_GE(gain(exact, Move::kAll), best - 0.01);
}

TEST_F(SamplerTest, TheLiveScorecardIsNearTheExactOne) {
  engine_.Apply({Event{UpdateEvent{}}});
  const UpdateProgress live = engine_.ListUpdates(0, 1).at(0).progress;
  const auto expect_near = [](const Accuracy& got, const Accuracy& exact) {
    EXPECT_EQ(got.citations(), exact.citations());
    EXPECT_NEAR(got.log_likelihood(), exact.log_likelihood(), 0.04);
    EXPECT_NEAR(got.RecallAt(20), exact.RecallAt(20), 0.04);
    EXPECT_NEAR(got.normalized_rank(), exact.normalized_rank(), 0.02);
  };
  expect_near(live.held_out, exact_draft_);
  expect_near(live.baseline, exact_baseline_);
  EXPECT_GT(live.held_out.log_likelihood(), live.baseline.log_likelihood());
}

}  // namespace
}  // namespace citecast
