#include <algorithm>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "core/base/threads.h"
#include "core/engine/engine.h"
#include "core/history/memory_history.h"
#include "core/insight/drift.h"
#include "core/insight/topics.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/events.h"
#include "tests/core/testing/raw_library.h"

namespace citecast::testing {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

constexpr uint32_t kTopics = RawLibrary::kTopics;
constexpr ModelSettings kAutomatic{.model = ModelKind::kPaper,
                                   .topics = kTopics};
constexpr ModelSettings kManual{
    .model = ModelKind::kPaper, .topics = kTopics, .refresh = Refresh::kManual};

void RefreshNow(Engine& engine) { engine.Apply({Event{RefreshEvent{}}}); }

PaperReport Report(const Engine& engine, size_t position) {
  return engine.GetPaper(SimulatedId(position)).value();
}

size_t Shared(const std::vector<std::string>& a,
              const std::vector<std::string>& b) {
  return std::count_if(a.begin(), a.end(), [&](const std::string& word) {
    return std::find(b.begin(), b.end(), word) != b.end();
  });
}

// Whether a topic's ten leading words are those of a planted one.
bool Matches(const TopicList::Topic& topic,
             const std::vector<std::string>& planted) {
  return Shared(topic.words, planted) >= 6;
}

// The fit finds a local optimum, in which a small topic may be lost.
TEST(TopicRefreshTest, MostPlantedTopicsAreRecovered) {
  const RawLibrary library(3000);
  Engine engine(kAutomatic);
  engine.Apply(library.events);
  const TopicList list = ListTopics(engine, 10, 1);
  const auto planted = PlantedWords(library.options, 10);
  std::vector<size_t> learned;
  std::set<size_t> recovered;
  for (size_t k = 0; k < kTopics; ++k) {
    learned.push_back(library.Learned(engine, k));
    if (Matches(list.topics[learned[k]], planted[k]))
      recovered.insert(learned[k]);
  }
  EXPECT_GT(recovered.size(), kTopics / 2);
  size_t placed = 0;
  for (size_t i = 0; i < library.events.size(); ++i) {
    if (Largest(Report(engine, i).paper.topics) == learned[library.Field(i)])
      ++placed;
  }
  EXPECT_GT(placed, library.events.size() * 3 / 4);
}

TEST(TopicRefreshTest, TheFirstFitFoldsInThePapersAlreadyThere) {
  RawLibrary library(200);
  Engine engine({.model = ModelKind::kPaper});
  engine.Apply(absl::MakeSpan(library.events).first(199));
  EXPECT_EQ(engine.GetStatus().topics, 0);
  engine.Apply({library.events.back()});
  EXPECT_EQ(engine.GetStatus().topics, 50);
  EXPECT_EQ(Report(engine, 0).topic_source, TopicSource::kText);

  PaperEvent twin = library.paper(0);
  twin.id = "twin";
  engine.Apply({Event{twin}});
  EXPECT_EQ(engine.GetPaper("twin").value().paper.topics,
            Report(engine, 0).paper.topics);
}

TEST(TopicRefreshTest, APaperWithoutTextTakesItsReferencesMeanButNotAsACiter) {
  RawLibrary library(400);
  const std::vector<std::string> references = {SimulatedId(3),
                                               SimulatedId(300)};
  const auto cite = [&](const char* id) {
    return Event{PaperEvent{
        .id = id, .time = library.paper(399).time, .references = references}};
  };
  MemoryHistory history;
  Engine engine(kManual, {.history = &history});
  engine.Apply(library.events);
  engine.Apply({cite("bare")});

  for (int refreshes = 0; refreshes < 2; ++refreshes) {
    std::vector<float> mean(kTopics);
    for (size_t k = 0; k < kTopics; ++k) {
      mean[k] = (Report(engine, 3).paper.topics[k] +
                 Report(engine, 300).paper.topics[k]) /
                2;
    }
    const PaperReport bare = engine.GetPaper("bare").value();
    EXPECT_EQ(bare.topic_source, TopicSource::kReferences);
    EXPECT_THAT(bare.paper.topics, Pointwise(FloatNear(0.03), mean));
    EXPECT_THAT(bare.current_topics,
                Pointwise(FloatNear(1e-6), bare.paper.topics));
    RefreshNow(engine);
  }

  // It has its mean by now, and still its citations pull toward no topic.
  engine.Apply({Cite("bare", SimulatedId(7)), Event{UpdateEvent{}}});
  for (const std::string& cited : {SimulatedId(3), SimulatedId(7)}) {
    EXPECT_EQ(GetPropagation(engine, "bare", cited).value().pull,
              std::vector<float>(kTopics));
  }
}

TEST(TopicRefreshTest, GivenTopicsAreKeptAndTheTextNamesThem) {
  RawLibrary library(1000);
  for (size_t i = 0; i < library.events.size(); ++i)
    library.paper(i).topics = library.topics[i];
  Engine engine({.model = ModelKind::kPaper});
  engine.Apply(library.events);
  RefreshNow(engine);
  for (size_t i = 0; i < library.events.size(); ++i) {
    ASSERT_EQ(Report(engine, i).topic_source, TopicSource::kGiven);
    ASSERT_THAT(Report(engine, i).paper.topics,
                Pointwise(FloatNear(1e-6), library.topics[i]));
  }
  const TopicList list = ListTopics(engine, 10, 1);
  const auto planted = PlantedWords(library.options, 10);
  for (size_t k = 0; k < kTopics; ++k)
    EXPECT_GE(Shared(list.topics[k].words, planted[k]), 6);
}

TEST(TopicRefreshTest, LearnedTopicsRuleOutGivenOnes) {
  Engine engine(kAutomatic);
  engine.Apply(RawLibrary(200).events);
  const Event paper = Paper("late", 0, {}, std::vector<float>(kTopics, 1));
  EXPECT_EQ(engine.Apply({paper}).receipts[0].outcome, Outcome::kRejected);
}

// A library that has grown by half, and gained a word, since its last refresh.
class StaleTopicsTest : public ::testing::Test {
 protected:
  static constexpr size_t kFitted = 2400;
  static constexpr size_t kNovelField = 3;

  StaleTopicsTest() {
    for (size_t i = kFitted; i < library_.events.size(); ++i) {
      if (library_.Field(i) == kNovelField)
        library_.paper(i).title += " zeppelins";
    }
    engine_.Apply(absl::MakeSpan(library_.events).first(kFitted));
    RefreshNow(engine_);
    engine_.Apply(absl::MakeSpan(library_.events).subspan(kFitted));
  }

  RawLibrary library_{3600};
  MemoryHistory history_;
  Engine engine_{kManual, {.history = &history_}};
};

TEST_F(StaleTopicsTest, ARefreshKeepsTheMeaningOfTopicNumbers) {
  EXPECT_EQ(engine_.GetStatus().refreshes, 2);
  const TopicList before = ListTopics(engine_, 10, 1);
  RefreshNow(engine_);
  EXPECT_EQ(engine_.GetStatus().refreshes, 3);
  const TopicList after = ListTopics(engine_, 10, 1);
  size_t meaningful = 0;
  for (const auto& planted : PlantedWords(library_.options, 10)) {
    for (size_t k = 0; k < kTopics; ++k) {
      // One that blends two planted topics may tip toward either.
      if (Shared(before.topics[k].words, planted) < 8) continue;
      ++meaningful;
      EXPECT_TRUE(Matches(after.topics[k], planted))
          << ::testing::PrintToString(before.topics[k].words) << " became "
          << ::testing::PrintToString(after.topics[k].words);
    }
  }
  EXPECT_GE(meaningful, 3);
}

TEST_F(StaleTopicsTest, ARefreshTakesInNewWords) {
  const Query draft{.title = "A zeppelin"};
  EXPECT_EQ(engine_.Rank(draft).value().head, "anyone");
  RefreshNow(engine_);
  EXPECT_EQ(engine_.Rank(draft).value().head, "draft");
  EXPECT_THAT(ListTopics(engine_, 50, 1)
                  .topics[library_.Learned(engine_, kNovelField)]
                  .words,
              ::testing::Contains("zeppelins"));
}

TEST_F(StaleTopicsTest, ARefreshCarriesDriftOver) {
  const std::vector<Drift> drifts = ListDrifts(engine_, 10);
  ASSERT_EQ(drifts.size(), 10);
  std::vector<std::vector<float>> before;
  before.reserve(drifts.size());
  for (const Drift& drift : drifts)
    before.push_back(DriftOf(engine_, drift.paper.id));
  const std::vector<float> own =
      engine_.GetPaper(drifts[0].paper.id).value().paper.topics;
  RefreshNow(engine_);
  EXPECT_NE(engine_.GetPaper(drifts[0].paper.id).value().paper.topics, own);
  for (size_t i = 0; i < drifts.size(); ++i) {
    // The new topics plus the old drift, made proportions again.
    const PaperReport paper = engine_.GetPaper(drifts[i].paper.id).value();
    std::vector<float> expected = paper.paper.topics;
    for (size_t k = 0; k < kTopics; ++k)
      expected[k] = std::max(expected[k] + before[i][k], 0.0F);
    EXPECT_GT(drifts[i].distance, 0.2);
    EXPECT_THAT(
        paper.current_topics,
        Pointwise(FloatNear(1e-4), Dense(Normalize(expected), kTopics)));
  }
}

TEST(TopicRefreshTest, AReplayRepeatsEveryRefresh) {
  RawLibrary library(900);
  const Query draft{.top = 900, .abstract = library.paper(5).abstract};
  library.events.insert(library.events.begin() + 700, Event{RefreshEvent{}});
  Engine whole(kAutomatic);
  whole.Apply(library.events);
  EXPECT_GT(whole.GetStatus().refreshes, 3);

  // One thread, one event at a time, and by way of a snapshot.
  const ComputeThreads limit(1);
  Engine first(kAutomatic);
  first.Apply(absl::MakeSpan(library.events).first(500));
  std::stringstream snapshot;
  ASSERT_TRUE(first.Save(snapshot).ok());
  Engine second({});
  ASSERT_TRUE(second.Load(snapshot).ok());
  for (const Event& event : absl::MakeSpan(library.events).subspan(500))
    second.Apply({event});

  EXPECT_EQ(second.GetStatus().refreshes, whole.GetStatus().refreshes);
  EXPECT_EQ(second.Rank(draft).value().papers,
            whole.Rank(draft).value().papers);
  for (size_t k = 0; k < kTopics; ++k) {
    EXPECT_EQ(ListTopics(second, 20, 1).topics[k].words,
              ListTopics(whole, 20, 1).topics[k].words);
  }
}

}  // namespace
}  // namespace citecast::testing
