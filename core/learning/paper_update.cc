// The published model: each batch is fitted by itself, over exact risk sets.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/status_macros.h"
#include "core/learning/exact_risk_sets.h"
#include "core/learning/judge.h"
#include "core/learning/rounds.h"
#include "core/learning/update.h"

namespace citecast {
namespace {

// The scorecard takes a batch's last so many citers.
constexpr size_t kJudged = 16;
constexpr size_t kCitationsPerCoefficient = 10;
// The widest standard error that a prior takes.
constexpr double kLoosest = 10;
// Standard errors far beyond any that a finite coefficient has, for features
// that are counts and that are proportions.
constexpr double kRunawayLink = 100;
constexpr double kRunawayTopic = 10'000;

// Whether a forced update has too few citations to replace a trained model.
bool IsScant(const RiskSets& batch, const Model& model, uint32_t q) {
  size_t citations = 0;
  for (const Observation& observation : batch.observations()) {
    citations += observation.cited.size();
  }
  return model.trained() && citations < q &&
         citations < kCitationsPerCoefficient * model.draft().beta.size();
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
absl::StatusOr<BetaStepSummary> RefitFrom(const Head& before, bool scant,
                                          bool topics_learned,
                                          PartialLikelihood likelihood,
                                          Head& head) {
  Eigen::VectorXd precisions = Precisions(before) * (scant ? 1 : 0);
  if (topics_learned) {
    // Some of those are too rare for one batch to say much about.
    auto of_topics =
        precisions.tail(precisions.size() - static_cast<Eigen::Index>(kLinks));
    of_topics = of_topics.cwiseMax(std::pow(kLoosest, -2));
  }
  BetaStepSummary summary;
  do {
    if (precisions.any())
      likelihood.SetPrior(AsVector(before.beta), precisions.asDiagonal());
    ASSIGN_OR_RETURN(summary, BetaStep(likelihood, AsVector(head.beta)));
  } while (HoldRunaways(summary, before, precisions));
  head.beta.assign(summary.beta.begin(), summary.beta.end());
  head.standard_errors = summary.standard_errors;
  head.citations = before.citations + likelihood.citations();
  return summary;
}

}  // namespace

absl::StatusOr<UpdateResult> UpdatePaperModel(const Scene& scene, Batch batch) {
  const Model& model = scene.model;
  const ExactRiskSets risk_sets =
      ExactRiskSets::Of(std::move(batch), scene.library, scene.features);
  UpdateResult result{.model = model};
  ++result.model.version;
  const size_t judged = risk_sets.observations().size() -
                        std::min(kJudged, risk_sets.observations().size());
  result.progress.held_out = Judge(risk_sets, scene.features.topics.exact(),
                                   model.draft().beta, judged);
  result.progress.baseline =
      JudgePopularity(risk_sets, /*is_logged=*/false, judged);
  if (!model.trained()) {
    for (Head& head : result.model.heads) head.beta.assign(head.beta.size(), 0);
  }

  const size_t first =
      WindowStart(risk_sets.observations(), scene.settings.window);
  const bool scant = IsScant(risk_sets, model, scene.settings.q);
  RETURN_IF_ERROR(Alternate(
      scene, risk_sets, scene.features.topics.exact(), first,
      [&](PartialLikelihood likelihood, Head& draft) {
        return RefitFrom(model.draft(), scant, scene.library.topics_learned,
                         std::move(likelihood), draft);
      },
      result));
  Head& anyone = result.model.heads[0];
  if (scene.library.topics == 0) {
    anyone = result.model.draft();
    return result;
  }
  const Columns no_topics;
  ASSIGN_OR_RETURN(const BetaStepSummary summary,
                   RefitFrom(model.anyone(), scant, false,
                             {risk_sets, no_topics, first}, anyone));
  result.progress.converged &= summary.converged;
  return result;
}

}  // namespace citecast
