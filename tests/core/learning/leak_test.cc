// Neither a score nor a training row may see what its citer had yet to do.

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/learning/sampler.h"
#include "core/ranking/scores.h"
#include "core/simulation/simulator.h"
#include "gtest/gtest.h"
#include "tests/core/testing/extended.h"

namespace citecast {
namespace {

using testing::kQuick;
using testing::PaperOf;

struct Foreseen {
  std::vector<float> draft;
  std::vector<float> completion;
};

Foreseen Foresee(const std::vector<Event>& events, PaperIndex citer,
                 const std::vector<PaperIndex>& known) {
  Foreseen foreseen;
  const auto observe = [&](const Citing& citing) {
    if (citing.citer != citer) return;
    EXPECT_TRUE(citing.scene.library.topics_learned);
    EXPECT_TRUE(citing.scene.model.trained());
    Draft draft = citing.scene.DraftOf(citer);
    for (auto* out : {&foreseen.draft, &foreseen.completion}) {
      const Scores scores = Scorer(citing.scene, draft).ScoreAll();
      for (PaperIndex paper = 0; paper < citer; ++paper)
        out->push_back(scores[paper]);
      draft.references = known;
    }
  };
  ModelSettings settings = kQuick;
  settings.refresh = Refresh::kAuto;
  Engine(settings, {.on_citing = observe}).Apply(events);
  return foreseen;
}

// A citer without text takes its topics from its references.
class LeakTest : public ::testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(WithAndWithoutText, LeakTest, ::testing::Bool());

TEST_P(LeakTest, ScoresIgnoreHiddenReferencesAndTheFuture) {
  constexpr PaperIndex kCiter = 230;
  std::vector<Event> events = testing::TextLibrary(250);
  PaperEvent& citer = PaperOf(events[kCiter]);
  if (!GetParam()) citer.title = citer.abstract = "";
  const auto cite = [&](const std::vector<PaperIndex>& papers) {
    citer.references.clear();
    for (const PaperIndex paper : papers)
      citer.references.push_back(SimulatedId(paper));
  };
  cite({150, 200, 210, 220});
  const Foreseen before = Foresee(events, kCiter, {150, 200});
  ASSERT_EQ(before.draft.size(), kCiter);
  EXPECT_NE(before.draft[210], before.completion[210]);

  cite({3, 40, 77, 150, 200, 229});
  for (size_t i = kCiter + 1; i < events.size(); ++i) {
    PaperEvent& later = PaperOf(events[i]);
    later.title = citer.title + " unheard neologism";
    later.authors = citer.authors;
    later.references = {SimulatedId(3), SimulatedId(kCiter)};
  }
  const Foreseen after = Foresee(events, kCiter, {150, 200});
  EXPECT_EQ(before.draft, after.draft);
  EXPECT_EQ(before.completion, after.completion);
}

// By feature, the values of the papers in the order of a whole risk set.
using Rows = std::map<uint32_t, std::vector<float>>;

// Knows the first half of the references, if the head knows any.
Lesson LessonOf(const Scene& scene, PaperIndex citer,
                absl::Span<const PaperIndex> cited, size_t head) {
  const Knowledge knowledge = Knowledge::OfHead(head);
  const size_t known = knowledge.references ? cited.size() / 2 : 0;
  Lesson lesson{0,
                scene.Reduced(scene.DraftOf(citer), knowledge),
                {cited.begin() + known, cited.end()}};
  lesson.draft.references.assign(cited.begin(), cited.begin() + known);
  lesson.draft.size = citer;
  return lesson;
}

Rows QueriedRows(const Citing& citing, size_t head) {
  const Lesson lesson =
      LessonOf(citing.scene, citing.citer, citing.cited, head);
  std::vector<PaperIndex> papers = lesson.cited;
  for (PaperIndex paper = 0; paper < citing.citer; ++paper) {
    if (!std::binary_search(citing.cited.begin(), citing.cited.end(), paper))
      papers.push_back(paper);
  }
  RowFeatures features(citing.scene, lesson.draft, head);
  Rows rows;
  for (size_t start = 0; start < papers.size(); start += kBlockRows) {
    const auto some = absl::MakeSpan(papers).subspan(start, kBlockRows);
    const auto table = features.Compute(some);
    for (const uint32_t f : features.terms().features) {
      rows[f].insert(rows[f].end(), table[f]->begin(),
                     table[f]->begin() + some.size());
    }
  }
  return rows;
}

Rows TrainingRows(const EngineState& state, const Batch& batch, size_t i,
                  size_t head) {
  const Scene scene = state.scene();
  const Observation& observation = batch.observations[i];
  Lesson lesson = LessonOf(scene, observation.citer, observation.cited, head);
  lesson.observation = i;
  lesson.draft.today = observation.today;
  const SampledRiskSets sets = Sampler(scene, batch).Draw(head, {lesson});
  Rows rows;
  sets.Walk(0, sets.topics(), 0, [&](const RiskSets::View& view) {
    for (const uint32_t f : sets.observations()[0].terms.features) {
      for (size_t row = 0; row < kBlockRows; ++row) {
        if (view.offsets[row] != kAbsent)
          rows[f].push_back((*view.table[f])[row]);
      }
    }
  });
  return rows;
}

TEST(TrainingRowsTest, AreWhatAQuerySawBeforeTheReferencesCame) {
  constexpr size_t kPapers = 300;
  constexpr size_t kHeld = 40;
  const std::vector<size_t> heads = {0, 4, 10, 14, 15};
  std::map<std::pair<PaperIndex, size_t>, Rows> queried;
  const auto observe = [&](const Citing& citing) {
    if (citing.citer < kPapers - kHeld || citing.cited.size() < 2) return;
    for (const size_t head : heads)
      queried[{citing.citer, head}] = QueriedRows(citing, head);
  };
  ModelSettings settings = kQuick;
  settings.sample = 0;
  settings.q = 100'000;
  Engine engine(settings, {.on_citing = observe});
  testing::ApplyAndHold(testing::TextLibrary(kPapers), kHeld, engine);
  ASSERT_GT(queried.size(), heads.size() * kHeld / 2);

  engine.Read([&](const EngineState& state) {
    const Batch batch = state.pending.ToBatch();
    const auto names = state.model.FeatureNames();
    size_t compared = 0;
    for (size_t i = 0; i < batch.observations.size(); ++i) {
      if (batch.observations[i].cited.size() < 2) continue;
      for (const size_t head : heads) {
        const Rows trained = TrainingRows(state, batch, i, head);
        const Rows& seen = queried.at({batch.observations[i].citer, head});
        ASSERT_EQ(trained.size(), seen.size());
        for (const auto& [f, values] : seen) {
          ASSERT_EQ(trained.at(f), values)
              << names[f] << " of citer " << i << " in head " << head;
        }
        ++compared;
      }
    }
    EXPECT_EQ(compared, queried.size());
  });
}

}  // namespace
}  // namespace citecast
