#include "core/ranking/scorecard.h"

#include <vector>

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/ranking/scores.h"

namespace citecast {
namespace {

Accuracy Judge(const Scores& scores, absl::Span<const PaperIndex> cited,
               size_t at_risk) {
  Accuracy accuracy;
  for (const PaperIndex paper : cited) {
    accuracy.Add(scores.LogProbability(paper), scores.MiddleRank(paper),
                 at_risk);
  }
  return accuracy;
}

Scores PopularityScores(const Citing& citing) {
  const Columns& offsets = citing.scene.features.offsets;
  const CitationGraph& graph = citing.scene.library.graph;
  Scores all(offsets.blocks(), [&](size_t block, Column& scores) {
    for (size_t row = 0, paper = block * kBlockRows; row < kBlockRows;
         ++row, ++paper) {
      scores[row] =
          paper < graph.size() ? graph.statistics(paper)[kRecentInDegree] : 0;
    }
    kernels::Transform(kernels::Curve::kLog1p, scores, 0, 1, scores);
    kernels::Score({{&scores}, {0}}, {1}, offsets.block(block)[0], scores);
  });
  all.Add(citing.citer, kAbsent);
  all.Finish();
  return all;
}

}  // namespace

std::pair<Accuracy, Accuracy> Scorecard::Add(const Citing& citing) {
  struct Trial {
    Line& line;
    Draft draft;
    std::vector<PaperIndex> cited;
    Accuracy accuracy;
  };
  const Scene& scene = citing.scene;
  const Draft whole = scene.DraftOf(citing.citer);
  const std::vector<PaperIndex> cited(citing.cited.begin(), citing.cited.end());
  std::vector<Trial> trials = {{draft, whole, cited},
                               {anyone, scene.Reduced(whole, {}), cited}};
  if (thorough && !whole.topics.empty()) {
    trials.push_back(
        {topics, scene.Reduced(whole, {Knowledge::kTopics}), cited});
  }
  if (thorough && whole.text.title_terms > 0) {
    trials.push_back({title, scene.Reduced(whole, {Knowledge::kTitle}), cited});
  }
  if (cited.size() > 1) {
    Trial& trial = trials.emplace_back(Trial{completion, whole, cited});
    trial.draft.references =
        Reveal(cited.size() / 2, citing.citer, trial.cited);
  }

  const size_t others = scene.library.present_papers - 1;
  ParallelFor(trials.size(), 1, [&](size_t i) {
    Trial& trial = trials[i];
    const Scores scores = Scorer(scene, trial.draft).ScoreAll();
    trial.accuracy =
        Judge(scores, trial.cited, others - trial.draft.references.size());
    trial.line.accuracy += trial.accuracy;
    if (thorough) trial.line.calibration.Add(scores, trial.cited);
  });
  const Accuracy popularity = Judge(PopularityScores(citing), cited, others);
  recent_popularity += popularity;
  return {trials[0].accuracy, popularity};
}

}  // namespace citecast
