// The extended model: every head learns from its own view of the batch, over
// sampled risk sets, under a prior that earlier batches have built up.

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <utility>
#include <vector>

#include "core/base/status_macros.h"
#include "core/learning/judge.h"
#include "core/learning/rounds.h"
#include "core/learning/sampler.h"
#include "core/learning/update.h"

namespace citecast {
namespace {

// A citation's say in the coefficients halves over this many later ones.
constexpr double kHalfLife = 20'000;
// Precisions that never fade: of each fixed coefficient, of the mean of the
// topics' coefficients, and of each one's distance from that mean.
constexpr double kFixedRidge = 30;
constexpr double kProductRidge = 400;  // Products take larger values.
constexpr double kTopicMeanRidge = 0.05;
constexpr double kTopicRidge = 0.3;
// A tenth of a standard error, squared.
constexpr double kTolerance = 1e-2;

// A head that knows less than a citer tells learns from this share of citers,
// but from kEarlyCiters of them while it has under kEarlyCitations.
constexpr double kReducedShare = 0.1;
constexpr double kEarlyCiters = 150;
constexpr uint64_t kEarlyCitations = 3000;

Eigen::MatrixXd Ridge(Eigen::Index size) {
  const auto fixed = std::ssize(ExtendedFeatureList());
  const Eigen::Index topics = size - fixed;
  Eigen::MatrixXd ridge = Eigen::MatrixXd::Identity(size, size) * kFixedRidge;
  for (Eigen::Index f = 0; f < fixed; ++f) {
    if (ExtendedFeatureList()[f].shape == Feature::Shape::kProduct)
      ridge(f, f) = kProductRidge;
  }
  auto among_topics = ridge.bottomRightCorner(topics, topics);
  const auto count = static_cast<double>(std::max<Eigen::Index>(topics, 1));
  among_topics.setConstant((kTopicMeanRidge / count - kTopicRidge) / count);
  among_topics.diagonal().array() += kTopicRidge;
  return ridge;
}

absl::StatusOr<BetaStepSummary> RefitFrom(const Head& before,
                                          PartialLikelihood likelihood,
                                          Head& head) {
  const Eigen::Index size = std::ssize(before.beta);
  const auto known = static_cast<Eigen::Index>(
      std::lround(std::sqrt(before.information.size())));
  const Eigen::MatrixXd ridge = Ridge(size);
  Eigen::MatrixXd precision = ridge;
  precision.topLeftCorner(known, known) +=
      Eigen::MatrixXd::Map(before.information.data(), known, known);
  likelihood.SetPrior(AsVector(before.beta), std::move(precision));
  ASSIGN_OR_RETURN(BetaStepSummary summary,
                   BetaStep(likelihood, AsVector(head.beta), kTolerance));
  if (!summary.beta.allFinite() || !summary.information.allFinite()) {
    return absl::InternalError("the fit gave a coefficient that is not finite");
  }
  head.beta.assign(summary.beta.begin(), summary.beta.end());
  head.standard_errors = summary.standard_errors;
  head.citations = before.citations + likelihood.citations();
  head.information.resize(size * size);
  Eigen::MatrixXd::Map(head.information.data(), size, size) =
      (summary.information - ridge) *
      std::exp2(-static_cast<double>(likelihood.citations()) / kHalfLife);
  return summary;
}

// Which citers each head learns from, and what it is told of them.
class Curriculum {
 public:
  Curriculum(const Scene& scene, const Batch& batch) : scene_(scene) {
    std::array<size_t, Knowledge::kHeads> citations{};
    for (size_t i = WindowStart(batch.observations, scene.settings.window);
         i < batch.observations.size(); ++i) {
      const Observation& observation = batch.observations[i];
      Lesson& lesson = whole_.emplace_back(
          Lesson{i, scene.DraftOf(observation.citer), observation.cited});
      lesson.draft.size = observation.size;
      lesson.draft.today = observation.today;
      lesson.draft.similar =
          std::make_shared<std::optional<std::vector<Similar>>>();
      citations[lesson.draft.KnowledgeIn(scene.text).head()] +=
          observation.cited.size();
    }
    commonest_ = std::max_element(citations.begin(), citations.end()) -
                 citations.begin();
  }

  size_t commonest() const { return commonest_; }

  std::vector<Lesson> LessonsFor(size_t head) const {
    const Knowledge taught = Knowledge::OfHead(head);
    double share = kReducedShare;
    if (scene_.model.heads[head].citations < kEarlyCitations) {
      share =
          std::max(share, kEarlyCiters / static_cast<double>(whole_.size()));
    }
    std::vector<Lesson> lessons;
    for (const Lesson& whole : whole_) {
      Knowledge told = whole.draft.KnowledgeIn(scene_.text);
      told.references = whole.cited.size() > 1;
      if (!told.Covers(taught) ||
          (taught.content == Knowledge::kTopics && whole.draft.topics.empty()))
        continue;
      std::mt19937 random(whole.draft.self * Knowledge::kHeads + head);
      const bool is_whole = head == 0 || (told.content == taught.content &&
                                          told.authors == taught.authors);
      if (!is_whole && std::ldexp(random(), -32) >= share) continue;
      Lesson& lesson = lessons.emplace_back(Lesson{
          whole.observation, scene_.Reduced(whole.draft, taught), whole.cited});
      if (taught.references) {
        lesson.draft.references = Reveal(
            1 + random() % (whole.cited.size() - 1), random(), lesson.cited);
      }
    }
    return lessons;
  }

 private:
  const Scene& scene_;
  std::vector<Lesson> whole_;
  size_t commonest_ = 0;
};

}  // namespace

absl::StatusOr<UpdateResult> UpdateExtendedModel(const Scene& scene,
                                                 const Batch& batch) {
  const Curriculum curriculum(scene, batch);
  const Sampler sampler(scene, batch);
  UpdateResult result{.model = scene.model};
  ++result.model.version;
  result.model.draft_head = curriculum.commonest();
  const Columns no_topics;
  for (size_t head = 0; head < Knowledge::kHeads; ++head) {
    const std::vector<Lesson> lessons = curriculum.LessonsFor(head);
    if (lessons.empty()) continue;
    const SampledRiskSets risk_sets = [&] {
      SampledRiskSets drawn = sampler.Draw(head, lessons);
      if (head != result.model.draft_head) return drawn;
      result.moved = scene.settings.Moved() == Move::kAll ? drawn.Papers()
                                                          : CitedPapers(drawn);
      return std::move(drawn).Moving(result.moved, scene.features.topics);
    }();
    const Head& before = scene.model.heads[head];
    const Columns& topics = before.beta.size() > risk_sets.fixed_features()
                                ? risk_sets.topics()
                                : no_topics;
    const auto refit = [&](PartialLikelihood likelihood, Head& after) {
      return RefitFrom(before, std::move(likelihood), after);
    };

    if (head == result.model.draft_head) {
      if (scene.settings.Uses(Family::kGraph)) {
        result.progress.baseline =
            JudgePopularity(risk_sets, /*is_logged=*/true, 0);
      }
      result.progress.held_out = Judge(risk_sets, topics, before.beta, 0);
      RETURN_IF_ERROR(Alternate(scene, risk_sets, topics, 0, refit, result));
      for (Pull& pull : result.pulls) {
        for (PaperIndex& paper : pull.cited) paper = result.moved[paper];
      }
    } else {
      ASSIGN_OR_RETURN(const BetaStepSummary summary,
                       refit({risk_sets, topics}, result.model.heads[head]));
      result.progress.converged &= summary.converged;
    }
  }
  return result;
}

}  // namespace citecast
