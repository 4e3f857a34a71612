#include "core/learning/topic_descent.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"

namespace citecast {
namespace {

float Score(const RiskSets& risk_sets, const RiskSets::View& view,
            const CiterPull& citer, Column& scores) {
  return kernels::Score(
      {view.table, risk_sets.observations()[view.observation].terms.features},
      citer.weights, view.offsets, scores);
}

}  // namespace

CiterPull::CiterPull(const CiterTerms& terms, absl::Span<const double> beta,
                     size_t fixed_features)
    : weights(terms.Weights(beta)),
      pull(weights.begin() + static_cast<ptrdiff_t>(terms.fixed),
           weights.end()) {
  pull.push_back(
      std::inner_product(pull.begin(), pull.end(), pull.begin(), 0.0F));
  for (size_t t = terms.fixed; t < terms.size(); ++t) {
    columns.push_back(terms.features[t] - fixed_features);
  }
  columns.push_back(beta.size() - fixed_features);
}

std::vector<CiterPull> CiterPulls(const RiskSets& risk_sets,
                                  absl::Span<const double> beta) {
  std::vector<CiterPull> citers;
  for (const Observation& observation : risk_sets.observations()) {
    citers.emplace_back(observation.terms, beta, risk_sets.fixed_features());
  }
  return citers;
}

Denominators& Denominators::operator+=(const Denominators& other) {
  for (size_t i = 0; i < masses.size(); ++i) masses[i].Add(other.masses[i]);
  return *this;
}

Denominators SumOverRiskSets(const RiskSets& risk_sets,
                             absl::Span<const CiterPull> citers,
                             const Columns& topics) {
  return ParallelSum(risk_sets.blocks(), [&](size_t block) {
    Denominators part{std::vector<Mass>(citers.size())};
    Column scores;
    risk_sets.Walk(block, topics, 0, [&](const RiskSets::View& view) {
      const size_t i = view.observation;
      part.masses[i].Add(
          Mass::Of(Score(risk_sets, view, citers[i], scores), scores));
    });
    return part;
  });
}

TopicDescent::TopicDescent(const RiskSets& risk_sets,
                           absl::Span<const CiterPull> citers,
                           const Columns& anchor, Columns start, double lambda)
    : risk_sets_(risk_sets),
      citers_(citers),
      anchor_(anchor),
      penalty_curvature_(static_cast<float>(2 * lambda)),
      point_(std::move(start)),
      ahead_(point_),
      curvature_(1, risk_sets.blocks() * kBlockRows) {}

double TopicDescent::Step(const Denominators& denominators) {
  // With these shifts, exp(score) is the citations that a paper expects.
  std::vector<float> shifts(citers_.size());
  for (size_t i = 0; i < shifts.size(); ++i) {
    shifts[i] =
        static_cast<float>(denominators.masses[i].Log() -
                           std::log(risk_sets_.observations()[i].cited.size()));
  }
  std::vector<float> residuals(risk_sets_.blocks());
  ParallelFor(residuals.size(), 1, [&](size_t block) {
    residuals[block] = StepBlock(block, shifts);
  });
  return *std::max_element(residuals.begin(), residuals.end()) /
         penalty_curvature_;
}

float TopicDescent::StepBlock(size_t block, absl::Span<const float> shifts) {
  // One more column sums n * p * |a|^2, which bounds the Hessian's trace.
  const size_t topics = anchor_.width();
  std::vector<Column> gradient(topics + 1);
  Column& curvature = curvature_.block(block)[0];
  curvature.fill(0);
  Column expected;
  risk_sets_.Walk(block, ahead_, 0, [&](const RiskSets::View& view) {
    const size_t i = view.observation;
    const CiterPull& citer = citers_[i];
    Score(risk_sets_, view, citer, expected);
    kernels::Exponentiate(shifts[i], expected);
    kernels::AddScaled(expected, citer.columns, citer.pull,
                       absl::MakeSpan(gradient));
    for (const PaperIndex paper : view.cited) {
      const size_t row = paper % kBlockRows;
      for (size_t t = 0; t < citer.topics(); ++t) {
        gradient[citer.columns[t]][row] -= citer.pull[t];
      }
      curvature[row] += citer.pull.back();
    }
  });
  // A cited paper's expected citations rise toward its real ones. Assuming that
  // curvature from the start keeps a step from overshooting.
  for (size_t row = 0; row < kBlockRows; ++row) {
    curvature[row] = std::max(curvature[row], gradient[topics][row]);
  }
  return kernels::Descend({.anchor = anchor_.block(block),
                           .stiffness = penalty_curvature_,
                           .curvature = curvature,
                           .gradient = {gradient.data(), topics},
                           .point = point_.block(block),
                           .ahead = ahead_.block(block)});
}

void TopicDescent::Adopt(absl::Span<const PaperIndex> papers,
                         const TopicDescent& other) {
  point_.Scatter(papers, other.point_);
  ahead_.Scatter(papers, other.point_);
}

}  // namespace citecast
