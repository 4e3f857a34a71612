#include "core/evaluation/evaluate.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "core/evaluation/chronicle.h"
#include "core/evaluation/phases.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/events.h"

namespace citecast::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(PhasesTest, CountsPapersThatCiteAnEarlierOne) {
  Phases phases(1, 1);
  EXPECT_EQ(phases.Next(Paper("a", 0, {"a", "c"})).learning,
            Learning::kHistory);
  EXPECT_EQ(phases.Next(Paper("b", 1, {"a"})).learning, Learning::kHistory);
  EXPECT_EQ(phases.Next(Cite("c", "a")).learning, Learning::kHold);
  EXPECT_EQ(phases.Next(Cite("c", "b")).learning, Learning::kHold);
  const Phases::Step step = phases.Next(Paper("d", 3, {"a"}));
  EXPECT_TRUE(step.update.has_value());
  EXPECT_EQ(step.learning, Learning::kLearn);
  EXPECT_FALSE(phases.Finish().has_value());
}

TEST(ChronicleTest, DropsReferencesToLaterPapers) {
  const auto [papers, unknown] = Chronicle(
      {Paper("a", 0, {"c", "x"}), Paper("b", 0), Paper("c", 2, {"b"})});
  EXPECT_EQ(unknown, 1);
  ASSERT_EQ(papers.size(), 3);
  EXPECT_EQ(papers[0].id, "a");
  EXPECT_TRUE(papers[0].references.empty());
  EXPECT_THAT(papers[2].references, ElementsAre("b"));
}

TEST(EvaluateTest, TheTestPhaseIsTheEndAndTheModelBeatsChance) {
  const std::vector<Event> events = SimulatedLibrary(1500, 8);
  const Evaluation result = Evaluate(events, {.test = 300}).value();
  EXPECT_EQ(result.split.test, 300);
  EXPECT_GT(result.updates, 0);
  EXPECT_GT(result.scorecard.anyone.accuracy.log_likelihood(), -std::log(1200));
  EXPECT_GT(result.scorecard.draft.accuracy.log_likelihood(),
            result.scorecard.anyone.accuracy.log_likelihood());
  EXPECT_LT(result.scorecard.completion.accuracy.citations(),
            result.scorecard.draft.accuracy.citations());

  const Evaluation strided = Evaluate(events, {.build = result.split.build,
                                               .train = result.split.train,
                                               .stride = 3})
                                 .value();
  EXPECT_EQ(strided.final_beta, result.final_beta);
  EXPECT_LT(strided.scorecard.draft.accuracy.citations(),
            result.scorecard.draft.accuracy.citations() / 2);
}

TEST(EvaluateTest, NamesALibraryTooSmallForTheSplit) {
  EXPECT_THAT(std::string(Evaluate({}, {}).status().message()),
              HasSubstr("too few"));
  EXPECT_THAT(
      std::string(
          Evaluate(SimulatedLibrary(100, 4), {.test = 500}).status().message()),
      HasSubstr("too few"));
}

}  // namespace
}  // namespace citecast::testing
