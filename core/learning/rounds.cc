#include "core/learning/rounds.h"

#include <cmath>
#include <limits>
#include <utility>

#include "core/base/status_macros.h"
#include "core/learning/judge.h"
#include "core/learning/topic_descent.h"
#include "core/learning/topic_step.h"

namespace citecast {
namespace {

// Rounds stop once one changes the objective by less than this a citation.
constexpr double kRoundTolerance = 1e-6;

void MoveTopics(const DivisibleRiskSets& batch, const Columns& anchor,
                const ModelSettings& settings, UpdateResult& result) {
  const std::vector<double>& beta = result.model.draft().beta;
  const double lambda = settings.Penalty();
  TopicStepSummary summary =
      settings.mode == Mode::kApproximate
          ? ApproximateTopicStep(batch, beta, anchor, lambda)
          : FullTopicStep(batch, beta, anchor, lambda, settings.Moved());
  if (!summary.converged) {
    // Momentum can leave an unfinished step worse off than no step.
    result.progress.converged = false;
    const Columns& before = result.topics ? *result.topics : anchor;
    if (!(UpdateObjective(batch, beta, summary.topics, anchor, lambda) <
          UpdateObjective(batch, beta, before, anchor, lambda))) {
      return;
    }
  }
  result.topics = std::move(summary.topics);
  result.progress.papers_moved = summary.papers_moved;
}

// Each citation's term in the topic step's gradient, at its solution.
std::vector<Pull> Pulls(const RiskSets& batch, const UpdateResult& result,
                        const ModelSettings& settings) {
  const std::vector<double>& beta = result.model.draft().beta;
  std::vector<std::vector<double>> log_chances;
  if (settings.mode == Mode::kFull) {
    log_chances = LogChances(batch, *result.topics, beta);
  }
  std::vector<Pull> pulls;
  for (const Observation& observation : batch.observations()) {
    const CiterPull citer(observation.terms, beta, batch.fixed_features());
    Pull pull{.citer = observation.citer,
              .cited = observation.cited,
              .strengths = std::vector<float>(observation.cited.size(), 1)};
    for (size_t t = 0; t < citer.topics(); ++t) {
      pull.direction.push_back(
          {citer.columns[t],
           static_cast<float>(citer.pull[t] / (2 * settings.Penalty()))});
    }
    for (size_t c = 0; c < pull.cited.size() && !log_chances.empty(); ++c) {
      pull.strengths[c] -=
          static_cast<float>(static_cast<double>(pull.cited.size()) *
                             std::exp(log_chances[pulls.size()][c]));
    }
    pulls.push_back(std::move(pull));
  }
  return pulls;
}

}  // namespace

size_t WindowStart(const std::vector<Observation>& observations,
                   uint32_t window) {
  if (window == 0) return 0;
  size_t first = observations.size();
  for (size_t citations = 0; first > 0 && citations < window;) {
    citations += observations[--first].cited.size();
  }
  return first;
}

absl::Status Alternate(const Scene& scene, const DivisibleRiskSets& batch,
                       const Columns& topics, size_t first, Refit refit,
                       UpdateResult& result) {
  const ModelSettings& settings = scene.settings;
  Head& draft = result.model.heads[result.model.draft_head];
  const Columns no_topics;
  const bool has_topics = draft.beta.size() > batch.fixed_features();
  const Columns& anchor = has_topics ? topics : no_topics;
  const bool moves = has_topics && scene.model.trained() &&
                     settings.mode != Mode::kBeta &&
                     (!settings.extended() || settings.Uses(Family::kTopics));
  UpdateProgress& progress = result.progress;
  double objective = std::numeric_limits<double>::infinity();
  while (true) {
    PartialLikelihood likelihood(batch, result.topics ? *result.topics : anchor,
                                 first);
    progress.fitted_citations = likelihood.citations();
    ASSIGN_OR_RETURN(const BetaStepSummary summary,
                     refit(std::move(likelihood), draft));
    if (progress.rounds++ == 0) progress.value_before = summary.start_value;
    progress.value_after = summary.value;
    progress.converged &= summary.converged;
    if (!moves) break;
    MoveTopics(batch, anchor, settings, result);
    if (progress.rounds == settings.rounds || !result.topics) break;
    const double previous = std::exchange(
        objective, UpdateObjective(batch, draft.beta, *result.topics, anchor,
                                   settings.Penalty()));
    if (std::abs(previous - objective) <
        kRoundTolerance * static_cast<double>(progress.fitted_citations))
      break;
  }
  if (result.topics) result.pulls = Pulls(batch, result, settings);
  return absl::OkStatus();
}

double UpdateObjective(const RiskSets& batch, absl::Span<const double> beta,
                       const Columns& topics, const Columns& anchor,
                       double lambda) {
  double distance = 0;
  for (size_t block = 0; block < topics.blocks(); ++block) {
    using Cells = Eigen::Map<const Eigen::Matrix<float, kBlockRows, 1>>;
    for (size_t k = 0; k < topics.width(); ++k) {
      distance += (Cells(topics.block(block)[k].data()) -
                   Cells(anchor.block(block)[k].data()))
                      .squaredNorm();
    }
  }
  return lambda * distance -
         PartialLikelihood(batch, topics).At(AsVector(beta)).value;
}

}  // namespace citecast
