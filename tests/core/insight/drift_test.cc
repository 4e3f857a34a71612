#include "core/insight/drift.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/history/memory_history.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/events.h"
#include "tests/core/testing/raw_library.h"

namespace citecast::testing {
namespace {

constexpr ModelSettings kSettings{.model = ModelKind::kPaper,
                                  .topics = RawLibrary::kTopics};

TEST(DriftTest, APaperFollowsItsCitersToAnotherTopicAndNamesThem) {
  constexpr size_t kFrom = 3;
  constexpr size_t kTo = 5;
  RawLibrary library(3000);
  size_t paper = 1000;
  while (library.Field(paper) != kFrom) ++paper;
  const std::string id = SimulatedId(paper);
  std::set<std::string> newcomers;
  for (size_t i = 2500; i < library.events.size() && newcomers.size() < 30;
       ++i) {
    if (library.Field(i) != kTo) continue;
    library.paper(i).references.push_back(id);
    newcomers.insert(SimulatedId(i));
  }
  MemoryHistory store;
  Engine engine(kSettings, {.history = &store});
  engine.Apply(library.events);

  const size_t to = library.Learned(engine, kTo);
  EXPECT_GT(DriftOf(engine, id)[to], 0.2);
  const TopicHistory history = GetTopicHistory(engine, id, 1000, 10).value();
  ASSERT_EQ(history.movers.size(), 10);
  // Its own earlier citers may pull the same way.
  EXPECT_GE(std::count_if(history.movers.begin(), history.movers.end(),
                          [&](const TopicHistory::Mover& mover) {
                            return newcomers.contains(mover.citer.id) &&
                                   mover.topic == to;
                          }),
            8);
  const std::vector<Drift> furthest = ListDrifts(engine, 100);
  const auto listed =
      std::find_if(furthest.begin(), furthest.end(),
                   [&](const Drift& drift) { return drift.paper.id == id; });
  ASSERT_NE(listed, furthest.end());
  EXPECT_EQ(listed->from_topic, library.Learned(engine, kFrom));
  EXPECT_EQ(listed->to_topic, to);
}

TEST(DriftTest, ACiterThatWasMoreThanExpectedPushesAwayFromItsTopic) {
  RawLibrary library(3000);
  MemoryHistory store;
  Engine engine(kSettings, {.history = &store});
  engine.Apply(library.events);
  size_t pushes = 0;
  for (const Drift& drift : ListDrifts(engine, 20)) {
    const std::string& id = drift.paper.id;
    const TopicHistory history = GetTopicHistory(engine, id, 1000, 100).value();
    for (const TopicHistory::Mover& mover : history.movers) {
      const Propagation one =
          GetPropagation(engine, mover.citer.id, id).value();
      EXPECT_EQ(mover.away, one.strength < 0);
      const auto [least, most] = std::ranges::minmax(one.pull);
      EXPECT_EQ(one.pull[mover.topic], mover.away ? least : most);
      pushes += mover.away ? 1 : 0;
    }
  }
  EXPECT_GT(pushes, 0);
}

TEST(DriftTest, MostPlantedDriftsThatDrawCitersAreFound) {
  RawLibrary library(4000);
  Engine engine(kSettings);
  engine.Apply(library.events);
  size_t drawing = 0;
  size_t found = 0;
  for (const RawLibrary::Drift& drift : library.drifts) {
    const std::string id = SimulatedId(drift.paper);
    size_t citers = 0;
    for (size_t i = drift.first_citer; i < library.events.size(); ++i) {
      const std::vector<std::string>& cited = library.paper(i).references;
      if (library.Field(i) == drift.to_topic)
        citers += std::count(cited.begin(), cited.end(), id);
    }
    if (citers < 10) continue;
    ++drawing;
    if (Largest(DriftOf(engine, id)) == library.Learned(engine, drift.to_topic))
      ++found;
  }
  EXPECT_GE(drawing, 5);
  EXPECT_GT(2 * found, drawing);
}

// A trained library, and then an update in which one paper cites the three
// that it was most expected to.
class PropagationTest : public ::testing::TestWithParam<Mode> {
 protected:
  static constexpr size_t kPapers = 600;
  static constexpr double kLambda = 40;

  PropagationTest() {
    const std::vector<Event> events = SimulatedLibrary(kPapers, 4);
    engine_.Apply(events);
    PaperEvent citer{.id = "citer",
                     .time = std::get<PaperEvent>(events.back().kind).time,
                     .topics = theta_};
    engine_.Apply({Event{UpdateEvent{}}, Event{citer}});
    const Ranking expected = engine_.Rank({.top = 3, .like = "citer"}).value();
    for (const RankedPaper& paper : expected.papers) cited_.push_back(paper.id);
    for (size_t i = 0; i < kPapers; ++i)
      links_.push_back(Get(SimulatedId(i)).links);
    flows_ = Flows();
    entries_ = Entries();
    citer.references = cited_;
    engine_.Apply({Event{citer}, Event{UpdateEvent{}}});
    beta_ = engine_.GetModel().model.draft().beta;
  }

  PaperReport Get(const std::string& id) const {
    return engine_.GetPaper(id).value();
  }

  uint64_t Entries() const {
    return engine_.Read(
        [](const EngineState& state) { return state.history.entries; });
  }

  std::map<std::pair<size_t, size_t>, double> Flows() const {
    std::map<std::pair<size_t, size_t>, double> flows;
    for (const Flow& flow : ListFlows(engine_, 100)) {
      flows[{flow.citing_topic, flow.cited_topic}] = flow.amount;
    }
    return flows;
  }

  double A(size_t topic) const { return beta_[kLinks + topic] * theta_[topic]; }

  // 1 - n p.
  double Strength(const std::string& cited) const {
    if (GetParam() == Mode::kApproximate) return 1;
    double own = 0;
    double total = 0;
    for (size_t i = 0; i < kPapers; ++i) {
      double score = std::inner_product(links_[i].begin(), links_[i].end(),
                                        beta_.begin(), 0.0);
      const std::vector<float> omega = Get(SimulatedId(i)).current_topics;
      for (size_t k = 0; k < omega.size(); ++k) score += A(k) * omega[k];
      total += std::exp(score);
      if (SimulatedId(i) == cited) own = std::exp(score);
    }
    return 1 - static_cast<double>(cited_.size()) * own / total;
  }

  const std::vector<float> theta_ = {0.75, 0, 0.25, 0};
  MemoryHistory store_;
  Engine engine_{{.model = ModelKind::kPaper,
                  .mode = GetParam(),
                  .q = 1000,
                  .lambda = kLambda},
                 {.history = &store_}};
  std::vector<std::string> cited_;
  std::vector<double> beta_;
  // From before the citations.
  std::vector<LinkStatistics> links_;
  std::map<std::pair<size_t, size_t>, double> flows_;
  uint64_t entries_ = 0;
};

TEST_P(PropagationTest, APullMatchesItsFormula) {
  const double mean = (A(0) + A(2)) / 4;
  for (const std::string& cited : cited_) {
    const Propagation propagation =
        GetPropagation(engine_, "citer", cited).value();
    const double strength = Strength(cited);
    EXPECT_EQ(propagation.update, engine_.GetStatus().updates);
    EXPECT_EQ(strength < 0.99, GetParam() == Mode::kFull);
    EXPECT_NEAR(propagation.strength, strength, 1e-4);
    for (size_t k = 0; k < theta_.size(); ++k) {
      EXPECT_NEAR(propagation.pull.at(k),
                  strength * (A(k) - mean) / (2 * kLambda), 1e-5);
    }
  }
}

TEST_P(PropagationTest, FlowsSumThePullsByTheCitedPapersTopics) {
  const auto flows = Flows();
  ASSERT_EQ(flows.size(), 4 * 3);
  for (const auto& [topics, amount] : flows) {
    double added = 0;
    for (const std::string& cited : cited_) {
      added += Strength(cited) * A(topics.first) / (2 * kLambda) *
               Get(cited).paper.topics[topics.second];
    }
    EXPECT_NEAR(amount - flows_[topics], added, 1e-4);
  }
}

TEST_P(PropagationTest, TheHistoryGrowsWithCitationsNotWithTheLibrary) {
  EXPECT_EQ(Entries() - entries_, 1 + cited_.size());
  const TopicHistory history =
      GetTopicHistory(engine_, cited_[0], 1, 1).value();
  ASSERT_EQ(history.points.size(), 1);
  EXPECT_EQ(history.points[0].update, engine_.GetStatus().updates);
  EXPECT_EQ(history.points[0].topics, history.current);
}

TEST_P(PropagationTest, ACitationThatMovedNothingIsNotFound) {
  engine_.Apply({Cite("pending", cited_[0])});
  for (const auto& [cited, cause] :
       {std::pair(cited_[0], "awaits the next update"),
        std::pair(cited_[1], "does not cite")}) {
    const absl::Status status =
        GetPropagation(engine_, "pending", cited).status();
    EXPECT_TRUE(absl::IsNotFound(status));
    EXPECT_THAT(std::string(status.message()), ::testing::HasSubstr(cause));
  }
}

INSTANTIATE_TEST_SUITE_P(EachTopicStep, PropagationTest,
                         ::testing::Values(Mode::kApproximate, Mode::kFull),
                         [](const auto& mode) { return Name(mode.param); });

}  // namespace
}  // namespace citecast::testing
