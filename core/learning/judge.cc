#include "core/learning/judge.h"

#include <algorithm>
#include <cmath>

#include "Eigen/Core"
#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/learning/topic_descent.h"

namespace citecast {
namespace {

using View = RiskSets::View;
// Scores a view, without its offsets.
using Scorer = absl::FunctionRef<void(const View&, Column&)>;

// Walks the risk sets once for the cited papers' scores and the denominators.
struct Scored {
  Scored(const RiskSets& risk_sets, const Columns& topics, size_t first,
         Scorer score) {
    for (const Observation& observation : risk_sets.observations()) {
      cited.emplace_back(observation.cited.size());
    }
    denominators = ParallelSum(risk_sets.blocks(), [&](size_t block) {
      Denominators part{std::vector<Mass>(cited.size())};
      Column scores;
      risk_sets.Walk(block, topics, first, [&](const View& view) {
        score(view, scores);
        for (size_t c = 0; c < view.cited.size(); ++c) {
          cited[view.observation][view.first_cited + c] =
              scores[view.cited[c] % kBlockRows];
        }
        const float top =
            kernels::Score({{&scores}, {0}}, {1}, view.offsets, scores);
        part.masses[view.observation].Add(Mass::Of(top, scores));
      });
      return part;
    });
  }

  double LogChance(size_t i, size_t c) const {
    return cited[i][c] - denominators.masses[i].Log();
  }

  std::vector<std::vector<float>> cited;
  Denominators denominators;
};

Accuracy JudgeBy(const RiskSets& risk_sets, const Columns& topics, size_t first,
                 Scorer score) {
  const Scored scored(risk_sets, topics, first, score);
  // For each observation, the weight above each cited paper and then all of it.
  std::vector<Eigen::Index> starts = {0};
  for (const std::vector<float>& cited : scored.cited)
    starts.push_back(starts.back() + std::ssize(cited) + 1);
  const Eigen::VectorXd sums =
      ParallelSum(risk_sets.blocks(), [&](size_t block) {
        Eigen::VectorXd part = Eigen::VectorXd::Zero(starts.back());
        Column scores;
        risk_sets.Walk(block, topics, first, [&](const View& view) {
          score(view, scores);
          Column weights = view.offsets;
          Eigen::Index at = starts[view.observation];
          part[starts[view.observation + 1] - 1] +=
              kernels::Exponentiate(0, weights);
          for (const float own : scored.cited[view.observation]) {
            part[at++] += kernels::WeighAbove(scores, weights, own);
          }
        });
        return part;
      });

  Accuracy accuracy;
  for (size_t i = first; i < scored.cited.size(); ++i) {
    const auto size = static_cast<size_t>(std::lround(sums[starts[i + 1] - 1]));
    for (size_t c = 0; c < scored.cited[i].size(); ++c) {
      accuracy.Add(scored.LogChance(i, c),
                   0.5 + sums[starts[i] + static_cast<Eigen::Index>(c)], size);
    }
  }
  return accuracy;
}

auto ScorerOf(const RiskSets& risk_sets, absl::Span<const double> beta) {
  return [&risk_sets, citers = CiterPulls(risk_sets, beta)](const View& view,
                                                            Column& scores) {
    static constexpr Column kZeros{};
    kernels::Score(
        {view.table, risk_sets.observations()[view.observation].terms.features},
        citers[view.observation].weights, kZeros, scores);
  };
}

}  // namespace

std::vector<std::vector<double>> LogChances(const RiskSets& risk_sets,
                                            const Columns& topics,
                                            absl::Span<const double> beta) {
  const Scored scored(risk_sets, topics, 0, ScorerOf(risk_sets, beta));
  std::vector<std::vector<double>> logs(scored.cited.size());
  for (size_t i = 0; i < logs.size(); ++i) {
    for (size_t c = 0; c < scored.cited[i].size(); ++c)
      logs[i].push_back(scored.LogChance(i, c));
  }
  return logs;
}

Accuracy Judge(const RiskSets& risk_sets, const Columns& topics,
               absl::Span<const double> beta, size_t first) {
  return JudgeBy(risk_sets, topics, first, ScorerOf(risk_sets, beta));
}

Accuracy JudgePopularity(const RiskSets& risk_sets, bool is_logged,
                         size_t first) {
  return JudgeBy(
      risk_sets, Columns(), first, [&](const View& view, Column& scores) {
        kernels::Transform(
            is_logged ? kernels::Curve::kLine : kernels::Curve::kLog1p,
            *view.table[kRecentInDegree], 0, 1, scores);
      });
}

}  // namespace citecast
