#include "core/learning/topic_step.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/kernels/kernels.h"
#include "core/learning/topic_descent.h"

namespace citecast {
namespace {

constexpr int kMaxSteps = 3000;
constexpr double kTolerance = 1e-4;
// A paper less stiff than this gains a digit every two steps.
constexpr double kStiff = 0.5;

Columns OnSimplex(Columns topics) {
  ParallelFor(topics.blocks(), 1, [&](size_t block) {
    kernels::ProjectOntoSimplex(topics.block(block));
  });
  return topics;
}

// Solves for some papers, the cited ones among them, with the others fixed.
class Subproblem {
 public:
  Subproblem(const DivisibleRiskSets& risk_sets, absl::Span<const double> beta,
             absl::Span<const PaperIndex> papers, const Columns& anchor,
             const Columns& start, double lambda)
      : inside_(risk_sets.Only(papers, beta)),
        outside_(risk_sets.Without(papers)),
        inside_citers_(CiterPulls(*inside_, beta)),
        outside_citers_(CiterPulls(*outside_, beta)),
        anchor_(anchor.Gather(papers)),
        descent_(*inside_, inside_citers_, anchor_,
                 OnSimplex(start.Gather(papers)), lambda) {}

  // Takes the other papers' topics from `topics`. Returns whether it reached
  // `tolerance` before its steps, over all calls, ran out.
  bool Solve(const Columns& topics, double tolerance) {
    others_ = SumOverRiskSets(*outside_, outside_citers_, topics);
    while (steps_++ < kMaxSteps) {
      if (descent_.Step(WholeAt(descent_.ahead())) < tolerance) return true;
    }
    return false;
  }

  // The whole denominators, for these topics of its own papers.
  Denominators WholeAt(const Columns& topics) const {
    return SumOverRiskSets(*inside_, inside_citers_, topics) += others_;
  }

  TopicDescent& descent() { return descent_; }

 private:
  const std::unique_ptr<RiskSets> inside_;
  const std::unique_ptr<RiskSets> outside_;
  const std::vector<CiterPull> inside_citers_;
  const std::vector<CiterPull> outside_citers_;
  const Columns anchor_;
  TopicDescent descent_;
  Denominators others_;
  int steps_ = 0;
};

TopicStepSummary MoveSome(const DivisibleRiskSets& risk_sets,
                          absl::Span<const double> beta,
                          const std::vector<PaperIndex>& papers,
                          const Columns& anchor, double lambda) {
  Subproblem problem(risk_sets, beta, papers, anchor, anchor, lambda);
  TopicStepSummary summary{.topics = anchor,
                           .papers_moved = papers.size(),
                           .converged = problem.Solve(anchor, kTolerance)};
  summary.topics.Scatter(papers, problem.descent().point());
  return summary;
}

// Most papers expect almost no citations, and settle in a few steps. The stiff
// ones need dozens, so they take those by themselves between steps of all.
TopicStepSummary MoveAll(const DivisibleRiskSets& risk_sets,
                         absl::Span<const double> beta, const Columns& anchor,
                         double lambda) {
  const std::vector<CiterPull> citers = CiterPulls(risk_sets, beta);
  const size_t rows = risk_sets.observations().back().size;
  TopicDescent all(risk_sets, citers, anchor, OnSimplex(anchor), lambda);
  double residual = all.Step(SumOverRiskSets(risk_sets, citers, all.ahead()));

  std::vector<PaperIndex> papers = CitedPapers(risk_sets);
  for (PaperIndex paper = 0; paper < rows; ++paper) {
    if (all.stiffness(paper) > kStiff) papers.push_back(paper);
  }
  SortUnique(papers);
  Subproblem stiff(risk_sets, beta, papers, anchor, all.point(), lambda);
  for (bool has_steps = true; has_steps && !(residual < kTolerance);) {
    has_steps =
        stiff.Solve(all.ahead(), std::max(residual / 8, kTolerance * 0.7));
    all.Adopt(papers, stiff.descent());
    residual = all.Step(stiff.WholeAt(stiff.descent().point()));
  }

  TopicStepSummary summary{.topics = std::move(all.point()),
                           .papers_moved = rows,
                           .converged = residual < kTolerance};
  // Papers that arrived after the last citer were projected with the rest.
  for (size_t k = 0; k < anchor.width(); ++k) {
    for (size_t row = rows; row < anchor.blocks() * kBlockRows; ++row) {
      summary.topics.at(row, k) = anchor.at(row, k);
    }
  }
  return summary;
}

}  // namespace

TopicStepSummary ApproximateTopicStep(const RiskSets& risk_sets,
                                      absl::Span<const double> beta,
                                      const Columns& anchor, double lambda) {
  const std::vector<PaperIndex> cited = CitedPapers(risk_sets);
  Columns moved = anchor.Gather(cited);
  for (const Observation& observation : risk_sets.observations()) {
    const CiterPull citer(observation.terms, beta, risk_sets.fixed_features());
    for (const PaperIndex paper : observation.cited) {
      const size_t row =
          std::lower_bound(cited.begin(), cited.end(), paper) - cited.begin();
      for (size_t t = 0; t < citer.topics(); ++t) {
        moved.at(row, citer.columns[t]) +=
            static_cast<float>(citer.pull[t] / (2 * lambda));
      }
    }
  }
  TopicStepSummary summary{.topics = anchor, .papers_moved = cited.size()};
  summary.topics.Scatter(cited, OnSimplex(std::move(moved)));
  return summary;
}

TopicStepSummary FullTopicStep(const DivisibleRiskSets& risk_sets,
                               absl::Span<const double> beta,
                               const Columns& anchor, double lambda,
                               Move move) {
  if (move == Move::kAll && risk_sets.is_by_paper())
    return MoveAll(risk_sets, beta, anchor, lambda);
  return MoveSome(
      risk_sets, beta,
      move == Move::kAll ? risk_sets.Papers() : CitedPapers(risk_sets), anchor,
      lambda);
}

}  // namespace citecast
