#include "core/learning/topic_step.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/kernels/kernels.h"
#include "core/kernels/mass.h"

namespace citecast {
namespace {

constexpr int kMaxIterations = 3000;
constexpr double kTolerance = 1e-4;

std::vector<PaperIndex> CitedPapers(const RiskSets& risk_sets) {
  std::vector<PaperIndex> papers;
  for (const Observation& observation : risk_sets.observations()) {
    papers.insert(papers.end(), observation.cited.begin(),
                  observation.cited.end());
  }
  SortUnique(papers);
  return papers;
}

void ProjectOntoSimplex(Columns& topics) {
  ParallelFor(topics.blocks(), 1, [&](size_t block) {
    kernels::ProjectOntoSimplex(topics.block(block));
  });
}

// A citer under a fixed beta.
struct Citer {
  std::vector<float> weights;
  // Its pull a = beta * theta on each of its topics, followed by |a|^2, and the
  // columns of a gradient table that these go to.
  std::vector<float> pull;
  std::vector<uint32_t> columns;
};

std::vector<Citer> Citers(const RiskSets& risk_sets,
                          absl::Span<const double> beta) {
  std::vector<Citer> citers;
  for (const Observation& observation : risk_sets.observations()) {
    Citer& citer = citers.emplace_back();
    citer.weights = observation.terms.Weights(beta);
    citer.pull.assign(citer.weights.begin() + kLinks, citer.weights.end());
    for (size_t t = kLinks; t < observation.terms.size(); ++t) {
      citer.columns.push_back(observation.terms.features[t] - kLinks);
    }
    citer.pull.push_back(std::inner_product(
        citer.pull.begin(), citer.pull.end(), citer.pull.begin(), 0.0F));
    citer.columns.push_back(beta.size() - kLinks);
  }
  return citers;
}

// One denominator, or a part of it, for each observation.
struct Denominators : std::vector<Mass> {
  using std::vector<Mass>::vector;

  Denominators& operator+=(const Denominators& other) {
    for (size_t i = 0; i < size(); ++i) (*this)[i].Add(other[i]);
    return *this;
  }
};

float Score(const RiskSets& risk_sets, const RiskSets::View& view,
            const Citer& citer, Column& scores) {
  return kernels::Score(
      {view.table, risk_sets.observations()[view.observation].terms.features},
      citer.weights, view.offsets, scores);
}

Denominators SumOverRiskSets(const RiskSets& risk_sets,
                             const std::vector<Citer>& citers,
                             const Columns& topics) {
  return ParallelSum(risk_sets.blocks(), [&](size_t block) {
    Denominators part(citers.size());
    Column scores;
    risk_sets.Walk(
        block, topics.block(block), 0, [&](const RiskSets::View& view) {
          const size_t i = view.observation;
          part[i] = Mass::Of(Score(risk_sets, view, citers[i], scores), scores);
        });
    return part;
  });
}

// Minimises over every paper of `risk_sets`, whose denominators also hold the
// fixed amounts `others`.
class Descent {
 public:
  Descent(const RiskSets& risk_sets, const std::vector<Citer>& citers,
          const Denominators& others, const Columns& anchor, double lambda)
      : risk_sets_(risk_sets),
        citers_(citers),
        others_(others),
        anchor_(anchor),
        stiffness_(static_cast<float>(2 * lambda)) {}

  // Returns whether it converged.
  bool Run(Columns& point) const {
    ProjectOntoSimplex(point);
    Columns ahead = point;
    std::vector<float> residuals(risk_sets_.blocks());
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
      Denominators denominators = SumOverRiskSets(risk_sets_, citers_, ahead);
      denominators += others_;
      // With these shifts, exp(score) is the citations that a paper expects.
      std::vector<float> shifts(citers_.size());
      for (size_t i = 0; i < shifts.size(); ++i) {
        shifts[i] = static_cast<float>(
            denominators[i].Log() -
            std::log(risk_sets_.observations()[i].cited.size()));
      }
      ParallelFor(risk_sets_.blocks(), 1, [&](size_t block) {
        residuals[block] = Step(block, shifts, point, ahead);
      });
      if (getenv("DBG"))
        fprintf(
            stderr, "topic %d %g\n", iteration,
            *std::max_element(residuals.begin(), residuals.end()) / stiffness_);
      if (*std::max_element(residuals.begin(), residuals.end()) <
          kTolerance * stiffness_) {
        return true;
      }
    }
    return false;
  }

 private:
  float Step(size_t block, const std::vector<float>& shifts, Columns& point,
             Columns& ahead) const {
    const size_t topics = anchor_.width();
    std::vector<Column> gradient(topics + 1);
    Column& curvature = gradient[topics];
    Column cited_curvature{};
    Column expected;
    risk_sets_.Walk(block, ahead.block(block), 0,
                    [&](const RiskSets::View& view) {
                      const size_t i = view.observation;
                      const Citer& citer = citers_[i];
                      Score(risk_sets_, view, citer, expected);
                      kernels::Exponentiate(shifts[i], expected);
                      kernels::AddScaled(expected, citer.columns, citer.pull,
                                         absl::MakeSpan(gradient));
                      for (const PaperIndex paper :
                           InBlock(risk_sets_.observations()[i].cited, block)) {
                        const size_t row = paper % kBlockRows;
                        for (size_t t = 0; t + 1 < citer.pull.size(); ++t) {
                          gradient[citer.columns[t]][row] -= citer.pull[t];
                        }
                        cited_curvature[row] += citer.pull.back();
                      }
                    });
    // A cited paper's expected citations rise toward its real ones. Assuming
    // that curvature from the start keeps a step from overshooting.
    for (size_t row = 0; row < kBlockRows; ++row) {
      curvature[row] = std::max(curvature[row], cited_curvature[row]);
    }
    return kernels::Descend({.anchor = anchor_.block(block),
                             .stiffness = stiffness_,
                             .curvature = curvature,
                             .gradient = {gradient.data(), topics},
                             .point = point.block(block),
                             .ahead = ahead.block(block)});
  }

  const RiskSets& risk_sets_;
  const std::vector<Citer>& citers_;
  const Denominators& others_;
  const Columns& anchor_;
  const float stiffness_;
};

}  // namespace

TopicStepSummary ApproximateTopicStep(const RiskSets& risk_sets,
                                      absl::Span<const double> beta,
                                      const Columns& anchor, double lambda) {
  const std::vector<PaperIndex> cited = CitedPapers(risk_sets);
  const std::vector<Citer> citers = Citers(risk_sets, beta);
  Columns moved = anchor.Gather(cited);
  for (size_t i = 0; i < citers.size(); ++i) {
    for (const PaperIndex paper : risk_sets.observations()[i].cited) {
      const size_t row =
          std::lower_bound(cited.begin(), cited.end(), paper) - cited.begin();
      for (size_t t = 0; t + 1 < citers[i].pull.size(); ++t) {
        moved.at(row, citers[i].columns[t]) +=
            static_cast<float>(citers[i].pull[t] / (2 * lambda));
      }
    }
  }
  ProjectOntoSimplex(moved);
  TopicStepSummary summary{.topics = anchor, .papers_moved = cited.size()};
  summary.topics.Scatter(cited, moved);
  return summary;
}

TopicStepSummary FullTopicStep(const RiskSets& risk_sets,
                               absl::Span<const double> beta,
                               const Columns& anchor, double lambda,
                               Move move) {
  const std::vector<Citer> citers = Citers(risk_sets, beta);
  TopicStepSummary summary{.topics = anchor};
  if (move == Move::kAll) {
    summary.papers_moved = risk_sets.rows();
    summary.converged =
        Descent(risk_sets, citers, Denominators(citers.size()), anchor, lambda)
            .Run(summary.topics);
    for (size_t k = 0; k < anchor.width(); ++k) {
      for (size_t row = risk_sets.rows(); row < anchor.blocks() * kBlockRows;
           ++row) {
        summary.topics.at(row, k) = anchor.at(row, k);
      }
    }
    return summary;
  }
  const std::vector<PaperIndex> cited = CitedPapers(risk_sets);
  const Columns cited_anchor = anchor.Gather(cited);
  Columns moved = cited_anchor;
  summary.papers_moved = cited.size();
  summary.converged =
      Descent(risk_sets.Only(cited), citers,
              SumOverRiskSets(risk_sets.Without(cited), citers, anchor),
              cited_anchor, lambda)
          .Run(moved);
  summary.topics.Scatter(cited, moved);
  return summary;
}

}  // namespace citecast
