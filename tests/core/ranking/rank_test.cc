#include "core/ranking/rank.h"

#include <cmath>
#include <string>
#include <vector>

#include "core/engine/engine.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/events.h"

namespace citecast::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

// On the starting weights.
class RankTest : public ::testing::Test {
 protected:
  RankTest() {
    engine_.Apply({Paper("d", 0, {}, {1, 0}), Paper("c", 1, {}, {0, 1}),
                   Paper("b", 2, {"d"}, {0, 1}), Paper("a", 3, {}, {1, 0}),
                   Alias("d", "D")});
  }

  Ranking Ask(const Query& query) const { return engine_.Rank(query).value(); }
  std::vector<std::string> Ids(const Query& query) const {
    std::vector<std::string> ids;
    for (const RankedPaper& paper : Ask(query).papers) ids.push_back(paper.id);
    return ids;
  }
  std::string Error(const Query& query) const {
    return std::string(engine_.Rank(query).status().message());
  }

  Engine engine_{{.model = ModelKind::kPaper}};
};

TEST_F(RankTest, GivesTheSoftmaxAndBreaksTiesById) {
  EXPECT_THAT(Ids({.top = 100}), ElementsAre("d", "a", "b", "c"));
  EXPECT_NEAR(Ask({}).papers[1].probability, 1 / (3 + std::exp(0.022)), 1e-6);
}

TEST_F(RankTest, TheHeadFollowsWhatTheQueryKnows) {
  EXPECT_EQ(Ask({}).head, "anyone");
  EXPECT_EQ(Ask({.topics = {0, 2}}).head, "draft");
  EXPECT_THAT(Ids({.topics = {0, 2}}), ElementsAre("b", "c", "d", "a"));
  EXPECT_THAT(Ids({.like = "b"}), ElementsAre("c", "d", "a"));
  const Ranking completion = Ask({.references = {"D", "unknown"}});
  EXPECT_EQ(completion.head, "completion");
  EXPECT_NEAR(completion.papers[0].probability, 1.0 / 3, 1e-6);
}

TEST_F(RankTest, FiltersChooseRowsAndKeepProbabilities) {
  EXPECT_THAT(Ids({.filter = {.since = Day(1), .before = Day(3)}}),
              ElementsAre("b", "c"));
  EXPECT_THAT(Ids({.filter = {.topic = 0}}), ElementsAre("d", "a"));
  EXPECT_EQ(Ask({.exclude = {"d"}}).papers[0], Ask({}).papers[1]);
}

TEST_F(RankTest, EveryCandidateComesBackAsSpelled) {
  const Query query{.references = {"b"}, .candidates = {"x", "b", "c", "D"}};
  EXPECT_THAT(Ids(query), ElementsAre("D", "c", "b", "x"));
  const Ranking ranking = Ask(query);
  EXPECT_EQ(ranking.papers[0].probability,
            Ask({.references = {"b"}}).papers[0].probability);
  EXPECT_EQ(ranking.papers[2].probability, 0);
  EXPECT_TRUE(ranking.papers[3].unknown);
}

TEST_F(RankTest, ErrorsNameTheField) {
  EXPECT_THAT(Error({.topics = {1}}), StartsWith("topics: "));
  EXPECT_THAT(Error({.topics = {1, NAN}}), StartsWith("topics: "));
  EXPECT_THAT(Error({.like = "x"}), StartsWith("like: "));
  EXPECT_THAT(Error({.filter = {.topic = 2}}), StartsWith("topic: "));
}

TEST(RankPrefixTest, AShortRankingStartsALongOne) {
  Engine engine({});
  engine.Apply(SimulatedLibrary(1500, 4));
  const std::vector<RankedPaper> all =
      engine.Rank({.top = 2000}).value().papers;
  for (const int top : {1, 10, 700, 1499}) {
    EXPECT_EQ(engine.Rank({.top = static_cast<size_t>(top)}).value().papers,
              std::vector(all.begin(), all.begin() + top));
  }
}

}  // namespace
}  // namespace citecast::testing
