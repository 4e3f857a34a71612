#include "core/learning/update.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "core/base/status_macros.h"
#include "core/learning/beta_step.h"
#include "core/learning/partial_likelihood.h"
#include "core/learning/topic_descent.h"
#include "core/learning/topic_step.h"

namespace citecast {
namespace {

// Rounds stop once one changes the objective by less than this a citation.
constexpr double kRoundTolerance = 1e-6;
constexpr size_t kCitationsPerCoefficient = 10;
// The widest standard error that a prior takes.
constexpr double kLoosest = 10;
// Standard errors far beyond any that a finite coefficient has, for features
// that are counts and that are proportions.
constexpr double kRunawayLink = 100;
constexpr double kRunawayTopic = 10'000;

Eigen::Map<const Eigen::VectorXd> AsVector(absl::Span<const double> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

// The first observation of the shortest tail with `window` citations.
size_t WindowStart(const RiskSets& batch, uint32_t window) {
  if (window == 0) return 0;
  size_t first = batch.observations().size();
  for (size_t citations = 0; first > 0 && citations < window;) {
    citations += batch.observations()[--first].cited.size();
  }
  return first;
}

// Whether a forced update has too few citations to replace a trained model.
bool IsScant(const RiskSets& batch, const Model& model, uint32_t q) {
  size_t citations = 0;
  for (const Observation& observation : batch.observations()) {
    citations += observation.cited.size();
  }
  return model.trained() && citations < q &&
         citations < kCitationsPerCoefficient * model.draft.beta.size();
}

// Holds each coefficient as firmly as it was known.
Eigen::VectorXd Precisions(const Head& head) {
  Eigen::VectorXd precisions(head.beta.size());
  std::transform(head.standard_errors.begin(), head.standard_errors.end(),
                 precisions.begin(), [](const std::optional<double>& error) {
                   return std::pow(std::min(error.value_or(1), kLoosest), -2);
                 });
  return precisions;
}

// A feature that separates some citations has no finite best coefficient, and
// the fit leaves it wherever it gave up. Gives each such one a precision, and
// says whether there was any.
bool HoldRunaways(const BetaStepSummary& summary, const Head& before,
                  Eigen::VectorXd& precisions) {
  bool found = false;
  for (size_t f = 0; f < before.beta.size(); ++f) {
    const double uncertainty = summary.standard_errors[f].value_or(
        std::abs(summary.beta.data()[f] - before.beta[f]));
    double& precision = precisions.data()[f];
    if (precision == 0 &&
        uncertainty > (f < kLinks ? kRunawayLink : kRunawayTopic)) {
      precision = std::pow(kLoosest, -2);
      found = true;
    }
  }
  return found;
}

// Any prior is centred on `before`.
absl::Status Refit(PartialLikelihood likelihood, const Head& before, bool scant,
                   Head& head, UpdateProgress& progress) {
  Eigen::VectorXd precisions = Precisions(before) * (scant ? 1 : 0);
  BetaStepSummary summary;
  do {
    if (precisions.any()) {
      likelihood.SetPrior(AsVector(before.beta), precisions.asDiagonal());
    }
    ASSIGN_OR_RETURN(summary, BetaStep(likelihood, AsVector(head.beta)));
  } while (HoldRunaways(summary, before, precisions));
  head.beta.assign(summary.beta.begin(), summary.beta.end());
  head.standard_errors = std::move(summary.standard_errors);
  progress.fitted_citations = likelihood.citations();
  if (progress.rounds == 0) progress.value_before = summary.start_value;
  progress.value_after = summary.value;
  progress.converged &= summary.converged;
  return absl::OkStatus();
}

void MoveTopics(const RiskSets& batch, const Columns& anchor,
                const ModelSettings& settings, UpdateResult& result) {
  const std::vector<double>& beta = result.model.draft.beta;
  const double lambda = settings.Penalty();
  TopicStepSummary summary =
      settings.mode == Mode::kApproximate
          ? ApproximateTopicStep(batch, beta, anchor, lambda)
          : FullTopicStep(batch, beta, anchor, lambda, settings.move);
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
  const std::vector<double>& beta = result.model.draft.beta;
  std::vector<std::vector<double>> log_chances;
  if (settings.mode == Mode::kFull) {
    const PartialLikelihood likelihood(batch, *result.topics);
    log_chances = likelihood.LogChances(likelihood.At(AsVector(beta)));
  }
  std::vector<Pull> pulls;
  for (const Observation& observation : batch.observations()) {
    const CiterPull citer(observation.terms, beta);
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

absl::StatusOr<UpdateResult> ComputeUpdate(const RiskSets& batch,
                                           const Model& model,
                                           const Columns& topics,
                                           const ModelSettings& settings) {
  UpdateResult result{.model = model};
  Head& anyone = result.model.anyone;
  Head& draft = result.model.draft;
  UpdateProgress& progress = result.progress;
  ++result.model.version;
  if (!model.trained()) {
    anyone.beta.assign(anyone.beta.size(), 0);
    draft.beta.assign(draft.beta.size(), 0);
  }

  const size_t first = WindowStart(batch, settings.window);
  const bool scant = IsScant(batch, model, settings.q);
  const Columns no_topics;
  RETURN_IF_ERROR(Refit(PartialLikelihood(batch, no_topics, first),
                        model.anyone, scant, anyone, progress));
  if (topics.width() == 0) {
    draft = anyone;
    progress.rounds = 1;
    return result;
  }

  double objective = std::numeric_limits<double>::infinity();
  while (true) {
    const Columns& current = result.topics ? *result.topics : topics;
    RETURN_IF_ERROR(Refit(PartialLikelihood(batch, current, first), model.draft,
                          scant, draft, progress));
    ++progress.rounds;
    if (!model.trained() || settings.mode == Mode::kBeta) break;
    MoveTopics(batch, topics, settings, result);
    if (progress.rounds == settings.rounds || !result.topics) break;
    const double previous = std::exchange(
        objective, UpdateObjective(batch, draft.beta, *result.topics, topics,
                                   settings.Penalty()));
    if (std::abs(previous - objective) <
        kRoundTolerance * static_cast<double>(progress.fitted_citations)) {
      break;
    }
  }
  if (result.topics) result.pulls = Pulls(batch, result, settings);
  return result;
}

double UpdateObjective(const RiskSets& batch, absl::Span<const double> beta,
                       const Columns& topics, const Columns& anchor,
                       double lambda) {
  double distance = 0;
  for (size_t block = 0; block < batch.blocks(); ++block) {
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
