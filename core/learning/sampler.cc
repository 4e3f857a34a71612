#include "core/learning/sampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/sorted.h"

namespace citecast {
namespace {

constexpr size_t kPopularCitations = 30'000;
constexpr size_t kPopularCiters = 10'000;
// The share of the sample for papers with evidence, if there are any.
constexpr double kEvidenceShare = 0.7;
// Flatter than the model, so that the sample also serves the next weights.
constexpr float kTempering = 0.6F;
constexpr size_t kSteeringTopics = 2;
// Of the other draws; the rest are from all papers.
constexpr double kPopularShare = 0.4;
constexpr double kRecentShare = 0.3;
constexpr PaperIndex kRecentFraction = 10;
// Where topics are the only content, no evidence points to the papers that they
// favour. Too few draws miss those, and the fit grows too sure of itself.
constexpr size_t kBlindFactor = 10;

}  // namespace

class Sampler::Drawing {
 public:
  Drawing(const Sampler& sampler, const Lesson& lesson, size_t head)
      : sampler_(sampler),
        lesson_(lesson),
        observation_(sampler.batch_.observations[lesson.observation]),
        features_(sampler.scene_, lesson.draft, head),
        random_(observation_.citer * Knowledge::kHeads + head),
        papers_(lesson.cited),
        offsets_(papers_.size()) {
    const Knowledge knowledge = Knowledge::OfHead(head);
    const bool is_blind = knowledge.content == Knowledge::kTopics;
    const size_t wanted =
        sampler.scene_.settings.sample * (is_blind ? kBlindFactor : 1);
    if (wanted == 0 || observation_.size <= wanted) {
      for (PaperIndex paper = 0; paper < observation_.size; ++paper)
        Take(paper, 1);
      return;
    }
    DrawWithEvidence(kEvidenceShare * static_cast<double>(wanted));
    // A draw can be a repeat, or have evidence, so this does not overshoot.
    DrawWithout(wanted - std::min(papers_.size(), wanted * 3 / 4));
  }

  void Finish(Observation& observation, Sample& sample, Columns& offsets) {
    const CiterTerms& terms = features_.terms();
    observation = {.citer = observation_.citer,
                   .size = observation_.size,
                   .cited = lesson_.cited,
                   .terms = terms};
    sample.columns = Columns(terms.size(), papers_.size());
    offsets = Columns(1, papers_.size(), kAbsent);
    for (size_t row = 0; row < papers_.size(); ++row)
      offsets.at(row, 0) = offsets_[row];
    for (size_t block = 0; block < sample.columns.blocks(); ++block) {
      const auto table = features_.Compute(
          absl::MakeSpan(papers_).subspan(block * kBlockRows, kBlockRows),
          &rewind_);
      for (size_t t = 0; t < terms.size(); ++t)
        sample.columns.block(block)[t] = *table[terms.features[t]];
    }
    sample.papers = std::move(papers_);
  }

  // As a Rewind.
  void operator()(absl::Span<const PaperIndex> papers,
                  absl::Span<Profile> profiles) const {
    sampler_.past_.Undo(lesson_.observation, papers, profiles);
  }

 private:
  double Uniform() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  // Starts to fetch what Take() reads.
  void Prefetch(PaperIndex paper) const {
    const Columns& offsets = sampler_.scene_.features.offsets;
    __builtin_prefetch(
        &offsets.block(paper / kBlockRows)[0][paper % kBlockRows]);
  }

  // Not the cited papers, which are in already, nor the known references.
  void Take(PaperIndex paper, double chance) {
    const auto in = [&](const std::vector<PaperIndex>& papers) {
      return std::binary_search(papers.begin(), papers.end(), paper);
    };
    if (sampler_.scene_.features.offsets.at(paper, 0) == kAbsent ||
        in(observation_.cited) || in(observation_.excluded))
      return;
    papers_.push_back(paper);
    offsets_.push_back(static_cast<float>(-std::log(chance)));
  }

  void DrawWithEvidence(double wanted) {
    const std::vector<PaperIndex>& candidates =
        features_.evidence().candidates();
    if (static_cast<double>(candidates.size()) <= wanted) {
      for (const PaperIndex paper : candidates) Take(paper, 1);
      return;
    }
    // The scores only steer the draw, so they do with a few of the topics, but
    // they must not see the citer's own citations.
    const HeadFeatures& head = features_.head();
    std::vector<uint32_t> steering(head.dense().begin(), head.dense().end());
    steering.insert(steering.end(), head.sparse().begin(), head.sparse().end());
    std::vector<float> weights = features_.ScoreCandidates(steering, &rewind_);
    features_.AddLeadingTopics(kSteeringTopics, weights);
    const float top = *std::max_element(weights.begin(), weights.end());
    for (float& weight : weights)
      weight = std::exp(kTempering * std::max(weight - top, -30.0F));
    // Chances stop at 1, so a few rescalings are needed to spend the budget.
    double scale =
        wanted / std::accumulate(weights.begin(), weights.end(), 0.0);
    for (int round = 0; round < 3; ++round) {
      double expected = 0;
      for (const float weight : weights)
        expected += std::min(1.0, scale * weight);
      scale *= wanted / expected;
    }
    const auto chance = [&](size_t slot) {
      return std::min(1.0, scale * weights[slot]);
    };
    std::vector<uint32_t> drawn;
    for (size_t slot = 0; slot < candidates.size(); ++slot) {
      if (Uniform() >= chance(slot)) continue;
      drawn.push_back(slot);
      Prefetch(candidates[slot]);
    }
    for (const uint32_t slot : drawn) Take(candidates[slot], chance(slot));
  }

  void DrawWithout(size_t draws) {
    const std::vector<PaperIndex>& popular = sampler_.popular_;
    const PaperIndex size = observation_.size;
    const PaperIndex recent = size / kRecentFraction;
    std::vector<PaperIndex> drawn(draws);
    for (PaperIndex& paper : drawn) {
      const double way = Uniform();
      paper = way < kPopularShare ? popular[random_() % popular.size()]
              : way < kPopularShare + kRecentShare
                  ? size - 1 - random_() % recent
                  : random_() % size;
      Prefetch(paper);
    }
    SortUnique(drawn);
    for (const PaperIndex paper : drawn) {
      if (paper >= size || features_.evidence().Has(paper)) continue;
      const auto count = sampler_.popularity_.find(paper);
      double each = (1 - kPopularShare - kRecentShare) / size;
      if (paper >= size - recent) each += kRecentShare / recent;
      if (count != sampler_.popularity_.end()) {
        each +=
            kPopularShare * count->second / static_cast<double>(popular.size());
      }
      Take(paper, -std::expm1(static_cast<double>(draws) * std::log1p(-each)));
    }
  }

  const Sampler& sampler_;
  const Lesson& lesson_;
  const Observation& observation_;
  const Rewind rewind_{*this};
  RowFeatures features_;
  std::mt19937_64 random_;
  std::vector<PaperIndex> papers_;
  std::vector<float> offsets_;
};

Sampler::Sampler(const Scene& scene, const Batch& batch)
    : scene_(scene), batch_(batch), past_(batch) {
  const PaperIndex size = batch.observations.back().size;
  for (PaperIndex back = 1; back <= std::min<size_t>(size, kPopularCiters) &&
                            popular_.size() < kPopularCitations;
       ++back) {
    const auto references = scene.library.graph.references(size - back);
    popular_.insert(popular_.end(), references.begin(), references.end());
  }
  if (popular_.empty()) popular_ = batch.observations.back().cited;
  for (const PaperIndex paper : popular_) ++popularity_[paper];
}

SampledRiskSets Sampler::Draw(size_t head,
                              absl::Span<const Lesson> lessons) const {
  std::vector<Observation> observations(lessons.size());
  std::vector<Sample> samples(lessons.size());
  std::vector<Columns> offsets(lessons.size());
  ParallelFor(lessons.size(), 1, [&](size_t i) {
    Drawing(*this, lessons[i], head)
        .Finish(observations[i], samples[i], offsets[i]);
  });
  return {std::move(observations), std::move(samples), std::move(offsets),
          scene_.features.topics.width()};
}

}  // namespace citecast
