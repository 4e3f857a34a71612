#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "absl/time/civil_time.h"
#include "core/base/threads.h"
#include "core/ranking/scores.h"
#include "core/simulation/simulator.h"
#include "gtest/gtest.h"
#include "tests/core/testing/extended.h"

namespace citecast {
namespace {

using testing::kQuick;
using testing::PaperOf;
using testing::TextLibrary;

Query QueryLike(const PaperEvent& paper) {
  Query query{.top = 1000,
              .title = paper.title,
              .abstract = paper.abstract,
              .authors = paper.authors,
              .references = paper.references,
              .explain = true};
  query.references.resize(paper.references.size() / 2);
  return query;
}

// Expects probabilities that sum to 1, and that their reasons add up to.
Ranking CheckedRanking(const Engine& engine, const Query& query) {
  Ranking ranking = engine.Rank(query).value();
  double sum = 0;
  for (const RankedPaper& paper : ranking.papers) {
    sum += paper.probability;
    double score = 0;
    for (const Reason& reason : paper.reasons) score += reason.score;
    EXPECT_NEAR(score - ranking.log_denominator, std::log(paper.probability),
                1e-3);
  }
  EXPECT_NEAR(sum, 1, 1e-4);
  return ranking;
}

std::vector<double> FeaturesTimesBeta(const Scene& scene, const Draft& draft,
                                      size_t head,
                                      absl::Span<const PaperIndex> papers) {
  RowFeatures rows(scene, draft, head);
  const std::vector<float> weights =
      rows.terms().Weights(scene.model.heads[head].beta);
  std::vector<double> scores(papers.size());
  for (size_t start = 0; start < papers.size(); start += kBlockRows) {
    const auto some = papers.subspan(start, kBlockRows);
    const auto table = rows.Compute(some);
    for (size_t t = 0; t < weights.size(); ++t) {
      for (size_t row = 0; row < some.size(); ++row)
        scores[start + row] +=
            weights[t] * (*table[rows.terms().features[t]])[row];
    }
  }
  return scores;
}

TEST(ExtendedRankTest, TheScanWithCorrectionsEqualsTheFullFeatures) {
  // Enough papers that some have no evidence, even for a title.
  std::vector<Event> events = TextLibrary(1300);
  for (size_t i = 0; i < 1230; ++i) events[i].learning = Learning::kHistory;
  Engine engine(kQuick);
  testing::ApplyAndHold(events, 0, engine);
  engine.Read([](const EngineState& state) {
    const Scene scene = state.scene();
    ASSERT_TRUE(scene.model.trained());
    std::vector<PaperIndex> papers(1299);
    std::iota(papers.begin(), papers.end(), 0);
    for (size_t head = 0; head < Knowledge::kHeads; ++head) {
      const Knowledge knowledge = Knowledge::OfHead(head);
      Draft draft = scene.Reduced(scene.DraftOf(1299), knowledge);
      if (knowledge.references) draft.references = {1100, 1200};
      Scorer scorer(scene, draft);
      const Scores scores = scorer.ScoreAll();
      const std::vector<double> full =
          FeaturesTimesBeta(scene, draft, scorer.head(), papers);
      EXPECT_EQ(scores[1299], kAbsent);
      double sum = 0;
      for (const PaperIndex paper : papers) {
        if (knowledge.references && (paper == 1100 || paper == 1200)) {
          ASSERT_EQ(scores[paper], kAbsent);
        } else {
          ASSERT_NEAR(scores[paper], full[paper], 1e-4) << head << " " << paper;
          sum += std::exp(scores.LogProbability(paper));
        }
      }
      EXPECT_NEAR(sum, 1, 1e-4) << head;
    }
  });
}

TEST(ExtendedRankTest, ExplanationsNameTrueCiters) {
  std::vector<Event> events = TextLibrary(260);
  Engine engine(kQuick);
  engine.Apply(absl::MakeSpan(events).first(259));
  const Ranking ranking =
      CheckedRanking(engine, QueryLike(PaperOf(events.back())));
  EXPECT_EQ(ranking.head, "completion");
  std::set<Family> witnessed;
  for (const RankedPaper& paper : ranking.papers) {
    for (const Reason& reason : paper.reasons) {
      for (const Reason::Witness& witness : reason.papers) {
        witnessed.insert(reason.family);
        const PaperEvent citer = engine.GetPaper(witness.id)->paper;
        EXPECT_EQ(witness.title, citer.title);
        EXPECT_EQ(std::ranges::count(citer.references, paper.id), 1);
      }
    }
  }
  EXPECT_EQ(witnessed, (std::set{Family::kNeighbours, Family::kAuthors,
                                 Family::kCoCitation, Family::kReferences}));
}

TEST(ExtendedRankTest, AnswersFromTheFirstPaperOn) {
  std::vector<Event> events = TextLibrary(40);
  Engine engine({.q = 10});  // So that it updates on very few citations.
  EXPECT_TRUE(engine.Rank({.title = "strings"})->papers.empty());
  for (size_t i = 0; i + 1 < events.size(); ++i) {
    engine.Apply({events[i]});
    EXPECT_TRUE(engine.GetStatus().last_update.ok());
    EXPECT_EQ(
        CheckedRanking(engine, {.top = 100, .explain = true}).papers.size(),
        i + 1);
    CheckedRanking(engine, QueryLike(PaperOf(events[i + 1])));
  }
  EXPECT_GT(engine.GetStatus().model_version, 1);
}

TEST(ExtendedRankTest, SurvivesRemovalsAndCorrectionsInAPendingBatch) {
  std::vector<Event> events = TextLibrary(230);
  Engine engine(kQuick);
  testing::ApplyAndHold(events, 20, engine);
  for (const std::string& cited : PaperOf(events[225]).references)
    engine.Apply({testing::Remove(SimulatedId(225), cited)});
  engine.Apply(
      {testing::Remove(SimulatedId(220)), testing::Remove(SimulatedId(100)),
       Event{PaperEvent{.id = SimulatedId(215), .title = "Another title"}},
       testing::Alias(SimulatedId(50), SimulatedId(222)),
       Event{UpdateEvent{}}});
  EXPECT_TRUE(engine.GetStatus().last_update.ok());
  for (const RankedPaper& paper :
       CheckedRanking(engine, QueryLike(PaperOf(events[220]))).papers) {
    EXPECT_NE(paper.id, SimulatedId(220));
  }
}

// How the draft head did on the papers from `first` on.
Accuracy Learn(const std::vector<Event>& events, PaperIndex first,
               const ModelSettings& settings) {
  Scorecard scorecard;
  Engine engine(settings, {.on_citing = [&](const Citing& citing) {
                  if (citing.citer >= first) scorecard.Add(citing);
                }});
  engine.Apply(events);
  EXPECT_GT(engine.GetStatus().model_version, 0);
  EXPECT_EQ(engine.GetStatus().model_version, engine.GetStatus().updates);
  const Ranking ranking = CheckedRanking(
      engine, QueryLike(std::get<PaperEvent>(events.back().kind)));
  for (const RankedPaper& paper : ranking.papers) {
    for (const Reason& reason : paper.reasons)
      EXPECT_TRUE(settings.Uses(reason.family));
  }
  return scorecard.draft.accuracy;
}

void ExpectBetterThanChance(const Accuracy& accuracy, double papers) {
  EXPECT_GT(accuracy.log_likelihood(), 0.3 - std::log(papers));
  EXPECT_LT(accuracy.normalized_rank(), 0.35);
}

class LackingTest : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Each, LackingTest,
                         ::testing::Values("abstracts", "authors", "text",
                                           "everything", "days"),
                         [](const auto& each) { return each.param; });

TEST_P(LackingTest, StillBeatsChance) {
  const std::string& lacks = GetParam();
  std::vector<Event> events = TextLibrary(260);
  for (Event& event : events) {
    PaperEvent& paper = PaperOf(event);
    if (lacks == "abstracts") paper.abstract = "";
    if (lacks == "authors" || lacks == "everything") paper.authors.clear();
    if (lacks == "text" || lacks == "everything")
      paper.title = paper.abstract = "";
    if (lacks == "days") {
      const absl::TimeZone utc = absl::UTCTimeZone();
      paper.time = absl::FromCivil(absl::ToCivilYear(*paper.time, utc), utc);
    }
  }
  ExpectBetterThanChance(Learn(events, 220, kQuick), 240);
}

class WithoutTest : public ::testing::TestWithParam<size_t> {};
INSTANTIATE_TEST_SUITE_P(EachFamily, WithoutTest,
                         ::testing::Range<size_t>(0, kFamilyNames.size()));

TEST_P(WithoutTest, StillBeatsChance) {
  ModelSettings settings = kQuick;
  settings.without = 1U << GetParam();
  ExpectBetterThanChance(
      Learn(testing::SimulatedLibrary(190, 6), 160, settings), 175);
}

TEST(ExtendedEngineTest, InterleavedBareCitationsLearnNearlyTheSame) {
  std::vector<Event> events = TextLibrary(300);
  std::vector<Event> bare;
  // Four papers come, and then their citations in turn.
  for (size_t start = 0; start < 260; start += 4) {
    std::vector<std::vector<std::string>> lists;
    for (size_t i = start; i < start + 4; ++i)
      lists.emplace_back().swap(
          PaperOf(bare.emplace_back(events[i])).references);
    for (size_t turn = 0; turn < 100; ++turn) {
      for (size_t i = 0; i < 4; ++i) {
        if (turn < lists[i].size())
          bare.push_back(testing::Cite(SimulatedId(start + i), lists[i][turn]));
      }
    }
  }
  bare.insert(bare.end(), events.begin() + 260, events.end());
  EXPECT_NEAR(Learn(bare, 260, kQuick).log_likelihood(),
              Learn(events, 260, kQuick).log_likelihood(), 0.05);
}

TEST(ExtendedEngineTest, ALoadedEngineContinuesExactlyOnAnyThreads) {
  std::vector<Event> events = TextLibrary(300);
  ModelSettings settings = kQuick;
  settings.refresh = Refresh::kAuto;
  Engine engine(settings);
  engine.Apply(absl::MakeSpan(events).first(215));
  ASSERT_GT(engine.GetStatus().pending_citations, 0);
  std::stringstream saved;
  ASSERT_TRUE(engine.Save(saved).ok());
  Engine loaded({});
  ASSERT_TRUE(loaded.Load(saved).ok());
  const uint32_t version = loaded.GetStatus().model_version;

  engine.Apply(absl::MakeSpan(events).subspan(215));
  const ComputeThreads one(1);
  loaded.Apply(absl::MakeSpan(events).subspan(215));
  ASSERT_GT(loaded.GetStatus().model_version, version);
  for (size_t head = 0; head < Knowledge::kHeads; ++head) {
    EXPECT_EQ(loaded.GetModel().model.heads[head].beta,
              engine.GetModel().model.heads[head].beta);
  }
  const Query query = QueryLike(PaperOf(events[280]));
  EXPECT_TRUE(loaded.Rank(query)->papers == engine.Rank(query)->papers);
}

}  // namespace
}  // namespace citecast
