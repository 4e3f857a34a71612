#include "core/insight/topics.h"

#include <algorithm>
#include <functional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "tests/core/testing/extended.h"

namespace citecast {
namespace {

// A loaded copy has summed nothing yet.
void ExpectSharesOfACopy(Engine& engine) {
  std::stringstream saved;
  ASSERT_TRUE(engine.Save(saved).ok());
  Engine copy({});
  ASSERT_TRUE(copy.Load(saved).ok());
  const TopicList list = ListTopics(engine, 1, 1);
  const TopicList fresh = ListTopics(copy, 1, 1);
  ASSERT_FALSE(list.topics.empty());
  for (size_t k = 0; k < list.topics.size(); ++k) {
    EXPECT_EQ(list.topics[k].share, fresh.topics[k].share);
    EXPECT_EQ(list.topics[k].shares, fresh.topics[k].shares);
  }
}

// Three runs of papers, of which none has the last topic.
std::vector<Event> LongLibrary() {
  std::mt19937 random(4);
  std::vector<Event> events;
  for (uint32_t i = 0; i < 2 * Revisions::kPapersPerRun + 100; ++i) {
    const auto weight = [&] { return static_cast<float>(random() % 4); };
    events.push_back(testing::As(
        Learning::kHistory, testing::Paper(absl::StrCat(i), i / 100.0,
                                           {absl::StrCat(random() % (i + 1))},
                                           {weight(), weight(), 1, 0})));
  }
  return events;
}

TEST(TopicListTest, SharesFollowEveryChangeToGivenTopics) {
  Engine engine({});
  engine.Apply(LongLibrary());
  ExpectSharesOfACopy(engine);
  for (const Event& change :
       {Event{PaperEvent{.id = "5", .topics = {0, 0, 0, 1}}},
        testing::Paper("9000", 3), testing::Remove("7"),
        testing::Alias("16400", "8"),
        testing::Paper("new", 165, {}, {1, 0, 0, 0}),
        testing::Paper("next month", 190, {}, {1, 0, 0, 0})}) {
    ASSERT_EQ(engine.Apply({change}).receipts[0].outcome, Outcome::kApplied);
    ExpectSharesOfACopy(engine);
  }
}

TEST(TopicListTest, SharesFollowEveryChangeToLearnedTopics) {
  Engine engine(testing::kQuick);
  engine.Apply(testing::TextLibrary(300));
  ExpectSharesOfACopy(engine);
  const TopicList list = ListTopics(engine, 1, 1);
  for (const Event& change :
       {Event{PaperEvent{.id = list.topics[0].papers[0].label.id,
       .abstract = list.topics[1].words[0]}},
        Event{RefreshEvent{}}}) {
    engine.Apply({change});
    ExpectSharesOfACopy(engine);
  }
}

TEST(TopicListTest, LeadersAreThoseOfAPlainSort) {
  Engine engine({});
  engine.Apply(LongLibrary());
  std::vector<std::vector<std::pair<double, std::string>>> all(4);
  engine.Read([&](const EngineState& state) {
    const Library& library = state.library;
    for (PaperIndex paper = 0; paper < library.papers.size(); ++paper) {
      const double weight = 1 + library.graph.statistics(paper)[kInDegree];
      for (const auto [topic, share] : library.own_topics.Of(paper))
        all[topic].emplace_back(weight * share * share, absl::StrCat(paper));
    }
  });
  const TopicList list = ListTopics(engine, 1, 20);
  for (size_t k = 0; k < all.size(); ++k) {
    std::ranges::stable_sort(all[k], std::greater<>(),
                             [](const auto& each) { return each.first; });
    ASSERT_EQ(list.topics[k].papers.size(), k == 3 ? 0 : 20);
    for (size_t i = 0; i < list.topics[k].papers.size(); ++i)
      EXPECT_EQ(list.topics[k].papers[i].label.id, all[k][i].second);
  }
}

}  // namespace
}  // namespace citecast
