#include "core/learning/row_features.h"

#include <algorithm>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/top.h"
#include "core/kernels/kernels.h"

namespace citecast {
namespace {

constexpr Column kZeros{};

}  // namespace

RowFeatures::RowFeatures(const Scene& scene, const Draft& draft, size_t head)
    : RowFeatures(scene, draft, head,
                  {Knowledge::OfHead(head), scene.settings}) {}

RowFeatures::RowFeatures(const Scene& scene, const Draft& draft, size_t head,
                         HeadFeatures features)
    : scene_(scene),
      head_(std::move(features)),
      terms_(head_.Terms(head_.all(), draft.topics)),
      beta_(scene.model.heads[head].beta),
      evidence_(scene.library, scene.text, draft) {
  head_.Gather(evidence_);
}

absl::Span<const Column* const> RowFeatures::Compute(
    absl::Span<const PaperIndex> papers, const Rewind* rewind) {
  Workbench& bench = Workbench::OfThisThread();
  bench.Load(scene_.features.profiles, papers, rewind);
  if (!head_.sparse().empty()) {
    signals_.resize(kSignals);
    evidence_.Read(papers, absl::MakeSpan(signals_));
  }

  const size_t first_topic = bench.table.size();
  const auto topics = absl::MakeSpan(terms_.features).subspan(terms_.fixed);
  topics_.resize(topics.size());
  table_ = bench.table;
  table_.resize(first_topic + scene_.library.topics);
  for (size_t t = 0; t < topics.size(); ++t) {
    scene_.features.topics.Read(papers, topics[t] - first_topic, topics_[t]);
    table_[topics[t]] = &topics_[t];
  }
  Column match;
  kernels::Score({table_, topics},
                 absl::MakeSpan(terms_.scales).subspan(terms_.fixed), kZeros,
                 match);
  ComputeFeatures(head_.all(),
                  {bench.shared, signals_, &match, evidence_.draft.today},
                  absl::MakeSpan(bench.features));
  return table_;
}

std::vector<float> RowFeatures::ScoreCandidates(
    absl::Span<const uint32_t> features, const Rewind* rewind) const {
  const absl::Span<const PaperIndex> candidates = evidence_.candidates();
  const PartialScore part(features, beta_, evidence_.draft.today);
  std::vector<float> scores(candidates.size());
  ParallelFor(
      (candidates.size() + kBlockRows - 1) / kBlockRows, 4, [&](size_t block) {
        const auto papers = candidates.subspan(block * kBlockRows, kBlockRows);
        Workbench& bench = Workbench::OfThisThread();
        bench.Load(scene_.features.profiles, papers, rewind);
        Column some;
        part.Add(bench, {.signals = evidence_.block(block)}, kZeros, some);
        std::copy_n(some.begin(), papers.size(), &scores[block * kBlockRows]);
      });
  return scores;
}

void RowFeatures::AddLeadingTopics(size_t count,
                                   std::vector<float>& scores) const {
  const std::vector<float> weights = terms_.Weights(beta_);
  Top<size_t> leading(count);
  for (size_t t = terms_.fixed; t < terms_.size(); ++t)
    leading.Offer(weights[t], t);
  for (const size_t t : leading.Take()) {
    const size_t topic = terms_.features[t] - ExtendedFeatureList().size();
    for (size_t first = 0; first < scores.size(); first += kBlockRows) {
      const auto papers =
          absl::MakeSpan(evidence_.candidates()).subspan(first, kBlockRows);
      Column shares;
      scene_.features.topics.Read(papers, topic, shares);
      for (size_t i = 0; i < papers.size(); ++i)
        scores[first + i] += weights[t] * shares[i];
    }
  }
}

}  // namespace citecast
