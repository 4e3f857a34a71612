#include "core/engine/engine.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "core/base/threads.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/events.h"

namespace citecast::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

std::vector<double> Beta(const Engine& engine) {
  return engine.GetModel().model.draft().beta;
}

void ExpectSound(const Engine& engine,
                 const Query& query = {.top = 1'000'000}) {
  for (const double value : Beta(engine)) EXPECT_TRUE(std::isfinite(value));
  const Ranking ranking = engine.Rank(query).value();
  ASSERT_EQ(ranking.papers.size(), engine.GetStatus().papers);
  double sum = 0;
  for (const RankedPaper& paper : ranking.papers) sum += paper.probability;
  EXPECT_NEAR(sum, 1, 1e-4);
}

TEST(EngineTest, TheEventThatReachesQFiresAnUpdate) {
  Engine engine({.q = 500});
  size_t pending = 0;
  uint32_t updates = 0;
  for (const Receipt& receipt :
       engine.Apply(SimulatedLibrary(600, 4)).receipts) {
    pending += receipt.references.added;
    ASSERT_EQ(receipt.update, pending >= 500 ? ++updates : 0);
    if (pending >= 500) pending = 0;
  }
  EXPECT_GT(updates, 3);
  EXPECT_EQ(engine.GetStatus().model_version, updates);
  EXPECT_EQ(engine.GetStatus().pending_citations, pending);
  EXPECT_EQ(engine.ListUpdates(1, 100).size(), updates - 1);
  EXPECT_EQ(engine.ListUpdates(0, 1)[0].number, updates);
}

TEST(EngineTest, StaticModeUpdatesOnce) {
  Engine engine({.mode = Mode::kStatic, .q = 500});
  engine.Apply(SimulatedLibrary(600, 4));
  EXPECT_EQ(engine.Apply({Event{UpdateEvent{}}}).receipts[0].update, 0);
  EXPECT_EQ(engine.GetStatus().updates, 1);
}

TEST(EngineTest, ThreadsAndRequestSizesChangeNoBit) {
  const std::vector<Event> events = SimulatedLibrary(600, 5);
  const auto run = [&](ModelKind model, int threads, size_t request) {
    const ComputeThreads limit(threads);
    Engine engine({.model = model, .q = 1500, .sample = 100});
    for (size_t i = 0; i < events.size(); i += request) {
      engine.Apply(absl::MakeSpan(events).subspan(i, request));
    }
    return std::pair(
        Beta(engine),
        engine.Rank({.top = 2000, .topics = {1, 2, 0, 0, 1}}).value().papers);
  };
  for (const ModelKind model : {ModelKind::kPaper, ModelKind::kExtended}) {
    const auto expected = run(model, 1, events.size());
    EXPECT_EQ(run(model, 2, 1), expected);
    EXPECT_EQ(run(model, 2, 37), expected);
  }
}

// Returns the history, and the rest as papers without references, each followed
// by its citations.
std::pair<std::vector<Event>, std::vector<std::vector<Event>>> AsBareCitations(
    std::vector<Event> events, size_t history) {
  std::vector<std::vector<Event>> citers;
  for (size_t i = history; i < events.size(); ++i) {
    auto& paper = std::get<PaperEvent>(events[i].kind);
    const std::vector<std::string> references =
        std::exchange(paper.references, {});
    citers.push_back({events[i]});
    for (const std::string& id : references)
      citers.back().push_back(Cite(paper.id, id));
  }
  events.resize(history);
  for (Event& event : events) event.learning = Learning::kHistory;
  return {events, citers};
}

TEST(EngineTest, InterleavedCitationsFormOneObservationForEachCiter) {
  const std::vector<Event> events = SimulatedLibrary(800, 4);
  const auto [history, citers] = AsBareCitations(events, 600);
  const ModelSettings settings{.model = ModelKind::kPaper, .q = 100'000};
  Engine whole(settings);
  Engine bare(settings);
  Engine mixed(settings);
  for (Engine* engine : {&whole, &bare, &mixed}) engine->Apply(history);
  whole.Apply(absl::MakeSpan(events).subspan(600));
  for (size_t i = 0; i < citers.size(); i += 2) {
    bare.Apply(citers[i]);
    bare.Apply(citers[i + 1]);
    for (size_t n = 0; n < std::max(citers[i].size(), citers[i + 1].size());
         ++n) {
      for (const size_t writer : {i, i + 1}) {
        if (n < citers[writer].size()) mixed.Apply({citers[writer][n]});
      }
    }
  }
  for (Engine* engine : {&whole, &bare, &mixed})
    engine->Apply({Event{UpdateEvent{}}});
  EXPECT_EQ(Beta(bare), Beta(whole));
  EXPECT_EQ(mixed.ListUpdates(0, 1)[0].observations,
            whole.ListUpdates(0, 1)[0].observations);
  const Head head = whole.GetModel().model.draft();
  for (size_t f = 0; f < head.beta.size(); ++f) {
    EXPECT_NEAR(Beta(mixed)[f], head.beta[f],
                head.standard_errors[f].value_or(0) / 2);
  }
}

TEST(EngineTest, ARemovedCitationLeavesThePendingBatch) {
  std::vector<Event> events = SimulatedLibrary(300, 4);
  const ModelSettings settings{.model = ModelKind::kPaper, .q = 100'000};
  Engine plain(settings);
  plain.Apply(events);
  const std::string first = std::get<PaperEvent>(events[0].kind).id;
  const absl::Time time = std::get<PaperEvent>(events[200].kind).time.value();
  events.insert(
      events.begin() + 200,
      {{PaperEvent{.id = "spam", .time = time, .references = {first}}},
       Remove("spam")});
  Engine mended(settings);
  mended.Apply(events);
  for (Engine* engine : {&plain, &mended})
    engine->Apply({Event{UpdateEvent{}}});
  EXPECT_THAT(Beta(mended), Pointwise(DoubleNear(1e-3), Beta(plain)));
}

TEST(EngineTest, StaysSoundUnderRandomEdits) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const auto id = [&] { return std::to_string(random() % 60); };
    const auto share = [&] { return static_cast<float>(random() % 3); };
    Engine engine(
        {.q = 5 + 4 * seed, .move = seed % 2 == 0 ? Move::kAll : Move::kCited});
    engine.Apply({Paper("first", 0, {}, {1, 0, 0})});
    for (int day = 0; day < 300; ++day) {
      const std::vector<Event> choices = {
          Paper(id(), day, {id(), id(), id()}, {share(), share(), share()}),
          Paper(id(), day, {id(), id(), id()}),
          Cite(id(), id()),
          Remove(id(), id()),
          Remove(id()),
          Alias(id(), id()),
          Event{UpdateEvent{}}};
      Event event = choices[random() % (day % 4 == 0 ? 7 : 4)];
      event.force = random() % 2 == 0;
      event.create_cited = random() % 4 == 0;
      event.received = Day(day);
      engine.Apply({event});
    }
    SCOPED_TRACE(seed);
    EXPECT_GT(engine.GetStatus().updates, 0);
    ExpectSound(engine, {.top = 1000, .topics = {1, 1, 0}});
  }
}

TEST(EngineTest, QueriesSeeWholeVersionsDuringUpdates) {
  Engine engine({.q = 2000});
  std::atomic<bool> done = false;
  std::thread writer([&] {
    // Goes on, with new libraries, until an update has been seen in progress.
    for (uint64_t seed = 1; !done; ++seed) {
      std::vector<Event> events = SimulatedLibrary(1000, 4, seed);
      for (Event& event : events) {
        auto& paper = std::get<PaperEvent>(event.kind);
        paper.time = Day(0);
        paper.id += std::to_string(seed);
        for (std::string& cited : paper.references)
          cited += std::to_string(seed);
      }
      engine.Apply(events);
    }
  });
  std::map<Version, std::vector<RankedPaper>> seen;
  for (int during_update = 0; during_update < 3;) {
    const StatusReport before = engine.GetStatus();
    const Ranking ranking = engine.Rank({.topics = {1, 0, 1, 0}}).value();
    const auto [at, is_new] = seen.try_emplace(
        Version{ranking.sequence, ranking.model_version}, ranking.papers);
    EXPECT_EQ(at->second, ranking.papers);
    if (before.updating && engine.GetStatus().updates == before.updates) {
      ++during_update;
    }
  }
  done = true;
  writer.join();
}

TEST(EngineTest, ASavedStateGoesOnExactlyAsTheOriginal) {
  std::vector<Event> events = SimulatedLibrary(900, 4);
  const auto id = [&](size_t i) {
    return std::get<PaperEvent>(events[i].kind).id;
  };
  const std::vector<Event> edits = {Cite(id(400), "late"), Remove(id(3)),
                                    Remove("unknown"), Alias(id(5), id(6)),
                                    Paper("stray", 90'000)};
  const std::vector<Event> later = {Forced(events[3]), Alias(id(7), "late"),
                                    edits[2]};
  events.insert(events.end(), later.begin(), later.end());
  Engine original({.q = 700, .lambda = 50});
  original.Apply(absl::MakeSpan(events).first(500));
  original.Apply(edits);
  ASSERT_GT(original.GetStatus().pending_citations, 0);

  std::stringstream bytes;
  ASSERT_TRUE(original.Save(bytes).ok());
  Engine loaded({});
  ASSERT_TRUE(loaded.Load(bytes).ok());
  original.Apply(events);
  EXPECT_EQ(loaded.Apply(events).receipts.back().outcome, Outcome::kRejected);
  EXPECT_EQ(Beta(loaded), Beta(original));
  const Query all{.top = 1000, .topics = {1, 0, 2, 0}};
  EXPECT_EQ(loaded.Rank(all).value().papers, original.Rank(all).value().papers);
  EXPECT_EQ(loaded.GetStatus().updates, original.GetStatus().updates);
}

TEST(EngineTest, WaitsForAVersion) {
  Engine engine({});
  EXPECT_FALSE(engine.WaitFor({1}, absl::ZeroDuration()));
  std::thread writer([&] { engine.Apply({Paper("a", 0)}); });
  EXPECT_TRUE(engine.WaitFor({1}, absl::InfiniteDuration()));
  writer.join();
}

TEST(HardNumericsTest, AnEmptyLibrary) {
  Engine engine({});
  EXPECT_EQ(engine.Apply({Event{UpdateEvent{}}}).receipts[0].update, 0);
  EXPECT_TRUE(engine.Rank({.top = 5, .topics = {1, 1}}).value().papers.empty());
  engine.Apply({Paper("a", 0), Remove("a")});
  EXPECT_TRUE(engine.Rank({}).value().papers.empty());
}

TEST(HardNumericsTest, ALibrarySmallerThanQRanksOnStartingWeights) {
  Engine engine({});
  engine.Apply({Paper("a", 0), Paper("b", 1), Paper("c", 2, {"b"})});
  const Ranking ranking = engine.Rank({}).value();
  EXPECT_EQ(ranking.model_version, 0);
  EXPECT_EQ(ranking.papers[0].id, "b");
  ExpectSound(engine);
}

// Trains on a simulated library, then cites its most cited paper once more.
Model TrainThenCiteOnce(Engine& engine) {
  for (const Event& event : SimulatedLibrary(300, 4)) {
    engine.Apply({As(Learning::kHold, event)});
  }
  engine.Apply({Event{UpdateEvent{}}});
  Model trained = engine.GetModel().model;
  const Ranking ranking = engine.Rank({.top = 1000}).value();
  const auto most_cited = std::max_element(
      ranking.papers.begin(), ranking.papers.end(),
      [](const auto& a, const auto& b) { return a.citations < b.citations; });
  engine.Apply({Event{
      CitationEvent{"new", most_cited->id, engine.GetStatus().library_time}}});
  return trained;
}

TEST(HardNumericsTest, AFailedUpdateKeepsTheLastGoodModelAndSaysWhy) {
  Engine engine({.model = ModelKind::kPaper, .q = 1});
  const Model good = TrainThenCiteOnce(engine);
  EXPECT_THAT(std::string(engine.GetStatus().last_update.message()),
              HasSubstr("perfectly separated"));
  EXPECT_EQ(engine.GetModel().model.version, 1);
  EXPECT_EQ(Beta(engine), good.draft().beta);
}

TEST(HardNumericsTest, AnUpdateForcedOnFewCitationsOnlyNudgesTheModel) {
  Engine engine({.model = ModelKind::kPaper});
  const Head good = TrainThenCiteOnce(engine).draft();
  engine.Apply({Event{UpdateEvent{}}});
  EXPECT_EQ(engine.GetModel().model.version, 2);
  EXPECT_NE(Beta(engine), good.beta);
  for (size_t f = 0; f < good.beta.size(); ++f) {
    EXPECT_NEAR(Beta(engine)[f], good.beta[f],
                good.standard_errors[f].value_or(0));
  }
}

TEST(HardNumericsTest, APaperWith100000Citations) {
  Engine engine({.q = 300});
  std::mt19937 random(1);
  std::vector<Event> events = {Paper("hub", 0, {}, {1, 1})};
  for (int i = 0; i < 100'450; ++i) {
    std::vector<std::string> references = {"hub"};
    if (i > 0) references.push_back(std::to_string(random() % i));
    events.push_back(As(i < 100'000 ? Learning::kHistory : Learning::kLearn,
                        Paper(std::to_string(i), i / 100.0, references,
                              {1, static_cast<float>(random() % 4)})));
  }
  engine.Apply(events);
  EXPECT_EQ(engine.GetStatus().model_version, 3);
  for (const UpdateReport& update : engine.ListUpdates(0, 3)) {
    EXPECT_TRUE(update.progress.converged) << update.number;
  }
  const RankedPaper best = engine.Rank({}).value().papers[0];
  EXPECT_EQ(best.id, "hub");
  EXPECT_NEAR(best.probability, 0.5, 0.2);
  ExpectSound(engine);
  engine.Apply({Remove("hub")});
  ExpectSound(engine);
}

}  // namespace
}  // namespace citecast::testing
