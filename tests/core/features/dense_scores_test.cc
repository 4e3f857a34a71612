// Neither the cache of scores nor the pruning of blocks may show in a ranking.

#include <algorithm>
#include <random>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "core/simulation/simulator.h"
#include "gtest/gtest.h"
#include "tests/core/testing/extended.h"

namespace citecast {
namespace {

using testing::PaperOf;

constexpr size_t kAll = 10'000;

// A trained library of several blocks, whose index is over its budget.
class DenseScoresTest : public ::testing::Test {
 protected:
  static constexpr size_t kStart = 1100;

  static ModelSettings Settings() {
    ModelSettings settings = testing::kQuick;
    settings.postings = 20;
    return settings;
  }

  DenseScoresTest() {
    for (size_t i = 0; i < kStart - 30; ++i)
      papers_[i].learning = Learning::kHistory;
    Start(engine_);
    const PaperEvent& last = PaperOf(papers_.back());
    queries_ = {{.top = kAll},
                {.top = kAll, .topics = last.topics},
                {.top = kAll, .title = last.title},
                {.top = kAll,
                 .title = last.title,
                 .abstract = last.abstract,
                 .authors = last.authors,
                 .references = {SimulatedId(600), SimulatedId(650)}}};
  }

  void Start(Engine& engine) const {
    engine.Apply(absl::MakeSpan(papers_).first(kStart));
    engine.Apply({Event{UpdateEvent{}}});
  }

  Event NextEvent() {
    const size_t some = random_() % next_;
    const std::string id = SimulatedId(some);
    const std::string other = SimulatedId(random_() % next_);
    const PaperEvent& paper = PaperOf(papers_[some]);
    const absl::Time now = *PaperOf(papers_[next_ - 1]).time;
    switch (random_() % 10) {
      case 0:
        return testing::Remove(id);
      case 1:
        return testing::Remove(
            id, paper.references.empty() ? other : paper.references[0]);
      case 2:
        return testing::Alias(id, other);
      case 3:
        return {PaperEvent{.id = id, .time = *paper.time - absl::Hours(2400)}};
      case 4:
        return {PaperEvent{.id = id,
                           .title = PaperOf(papers_[next_]).title,
                           .authors = PaperOf(papers_[next_]).authors}};
      case 5:
        return {PaperEvent{.id = id + "b", .time = now, .references = {other}}};
      case 6:
      case 7:
        return testing::Cite(id, other);
      default:
        return papers_[next_++];
    }
  }

  std::vector<RankedPaper> Ranked(const Query& query) const {
    return engine_.Rank(query).value().papers;
  }
  void ExpectSameRankings(const Engine& other) const {
    for (const Query& query : queries_)
      EXPECT_TRUE(other.Rank(query).value().papers == Ranked(query));
  }

  std::vector<Event> papers_ = testing::SimulatedLibrary(1200, 6);
  size_t next_ = kStart;
  std::mt19937 random_{1};
  std::vector<Query> queries_;
  Engine engine_{Settings()};
};

TEST_F(DenseScoresTest, QueriesAndRestartsLeaveNoTrace) {
  Engine unasked(Settings());
  Start(unasked);
  // Is saved and loaded at every step, so it never has a score to reuse.
  Engine restarted(Settings());
  Start(restarted);
  for (size_t step = 1; step <= 120 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    const Event event = step % 50 == 0 ? Event{UpdateEvent{}} : NextEvent();
    for (Engine* engine : {&engine_, &unasked, &restarted})
      engine->Apply({event});
    std::stringstream saved;
    ASSERT_TRUE(restarted.Save(saved).ok());
    ASSERT_TRUE(restarted.Load(saved).ok());
    // Some heads fall many changes behind.
    for (size_t q = 0; q < queries_.size(); ++q) {
      if (step % (1 + q * q) != 0) continue;
      EXPECT_TRUE(restarted.Rank(queries_[q])->papers == Ranked(queries_[q]))
          << q;
    }
  }
  EXPECT_GT(engine_.GetStatus().model_version, 2);
  ExpectSameRankings(unasked);
}

TEST_F(DenseScoresTest, QueriesBesideAWriterLeaveNoTrace) {
  Engine asked(Settings());
  Start(asked);
  std::vector<Event> events(80);
  for (Event& event : events) event = NextEvent();
  events[40] = {UpdateEvent{}};
  {
    const auto ask = [&](const std::stop_token& stop) {
      for (size_t q = 0; !stop.stop_requested(); ++q) {
        double sum = 0;
        const Ranking ranking =
            asked.Rank(queries_[q % queries_.size()]).value();
        for (const RankedPaper& paper : ranking.papers)
          sum += paper.probability;
        ASSERT_NEAR(sum, 1, 1e-4);
      }
    };
    const std::jthread first(ask);
    const std::jthread second(ask);
    for (const Event& event : events) asked.Apply({event});
  }
  engine_.Apply(events);
  ExpectSameRankings(asked);
}

TEST_F(DenseScoresTest, TheTopIsTheStartOfTheFullRanking) {
  for (int step = 0; step < 40; ++step) engine_.Apply({NextEvent()});
  const absl::Time middle = *PaperOf(papers_[400]).time;
  for (const Query& plain : queries_) {
    const std::vector<RankedPaper> all = Ranked(plain);
    ASSERT_GT(all.size(), 2 * kBlockRows);
    const auto check = [&](Query query, const auto& passes) {
      std::vector<RankedPaper> expected;
      std::ranges::copy_if(all, std::back_inserter(expected), passes);
      ASSERT_FALSE(expected.empty());
      for (const size_t top :
           {kAll, size_t{300}, size_t{20}, size_t{3}, size_t{1}}) {
        query.top = top;
        expected.resize(std::min(top, expected.size()));
        EXPECT_TRUE(Ranked(query) == expected) << top;
      }
    };
    check(plain, [](const RankedPaper&) { return true; });
    Query query = plain;
    query.filter.since = middle;
    check(query,
          [&](const RankedPaper& paper) { return paper.time >= middle; });
    query = plain;
    query.filter.before = middle;
    query.exclude = {all[0].id};
    check(query, [&](const RankedPaper& paper) {
      return paper.time < middle && paper.id != all[0].id;
    });
    query = plain;
    query.filter.topic = 2;
    check(query, [&](const RankedPaper& paper) {
      const std::vector<float> shares =
          engine_.GetPaper(paper.id)->current_topics;
      return shares[2] > 0 && shares[2] == std::ranges::max(shares);
    });
  }
}

TEST(CitingObserverTest, SeesAPaperThatCameBetweenACitersCitations) {
  size_t seen = 0;
  const auto observe = [&](const Citing& citing) {
    EXPECT_EQ(citing.scene.features.profiles.size(),
              citing.scene.library.papers.size());
    ++seen;
  };
  Engine({}, {.on_citing = observe})
      .Apply({testing::Paper("a", 0), testing::Paper("b", 1, {"a"}),
              testing::Paper("c", 1), testing::Cite("b", "c")});
  EXPECT_EQ(seen, 2);
}

}  // namespace
}  // namespace citecast
