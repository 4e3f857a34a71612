#include "core/ranking/scorecard.h"

#include <cmath>
#include <random>
#include <vector>

#include "core/base/sorted.h"
#include "core/ranking/scores.h"

namespace citecast {
namespace {

void Judge(const Scores& scores, absl::Span<const PaperIndex> cited,
           size_t at_risk, Accuracy& accuracy) {
  for (const PaperIndex paper : cited) {
    accuracy.Add(scores.LogProbability(paper), scores.MiddleRank(paper),
                 at_risk);
  }
}

void JudgeCompletion(const Citing& citing, const CiterTerms& terms,
                     Accuracy& accuracy) {
  if (citing.cited.size() < 2) return;
  std::vector<PaperIndex> hidden(citing.cited.begin(), citing.cited.end());
  std::vector<PaperIndex> excluded = {citing.citer};
  std::mt19937 random(citing.citer);
  for (size_t known = 0; known < citing.cited.size() / 2; ++known) {
    std::swap(hidden[random() % hidden.size()], hidden.back());
    excluded.push_back(hidden.back());
    hidden.pop_back();
  }
  SortUnique(excluded);
  Judge(Scores(citing.features, terms, citing.model.draft.beta, excluded),
        hidden, citing.library.present_papers - excluded.size(), accuracy);
}

void JudgePopularity(const Citing& citing, Accuracy& accuracy) {
  std::array<double, kLinks> beta{};
  beta[kRecentInDegree] = 1;
  const Scores recent(citing.features, CiterTerms(), beta, {citing.citer});
  const CitationGraph& graph = citing.library.graph;
  const size_t at_risk = citing.library.present_papers - 1;
  const auto total =
      static_cast<double>(at_risk + graph.recent_citations() -
                          graph.statistics(citing.citer)[kRecentInDegree]);
  for (const PaperIndex paper : citing.cited) {
    accuracy.Add(std::log((1 + recent[paper]) / total),
                 recent.MiddleRank(paper), at_risk);
  }
}

}  // namespace

void Scorecard::Add(const Citing& citing) {
  const CiterTerms terms(citing.library.papers[citing.citer].CitingTopics());
  const size_t at_risk = citing.library.present_papers - 1;
  Judge(Scores(citing.features, CiterTerms(), citing.model.anyone.beta,
               {citing.citer}),
        citing.cited, at_risk, anyone);
  Judge(Scores(citing.features, terms, citing.model.draft.beta, {citing.citer}),
        citing.cited, at_risk, draft);
  JudgeCompletion(citing, terms, completion);
  JudgePopularity(citing, recent_popularity);
}

}  // namespace citecast
