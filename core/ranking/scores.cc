#include "core/ranking/scores.h"

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/kernels/mass.h"

namespace citecast {
namespace {

// Fewer blocks than this are scored sooner than another thread wakes.
constexpr size_t kBlocksPerThread = 64;

}  // namespace

Scores::Scores(size_t blocks, BlockScorer score,
               absl::Span<const PaperIndex> excluded,
               absl::Span<const PaperIndex> papers,
               absl::Span<const float> corrected)
    : columns_(new Column[blocks]), tops_(blocks) {
  ParallelFor(blocks, kBlocksPerThread,
              [&](size_t block) { score(block, columns_[block]); });
  const auto cell = [&](PaperIndex paper) -> float& {
    return columns_[paper / kBlockRows][paper % kBlockRows];
  };
  for (size_t i = 0; i < papers.size(); ++i) {
    if (cell(papers[i]) != kAbsent) cell(papers[i]) = corrected[i];
  }
  for (const PaperIndex paper : excluded) cell(paper) = kAbsent;

  std::vector<Mass> masses(blocks);
  ParallelFor(blocks, 4 * kBlocksPerThread, [&](size_t block) {
    Column copy;
    tops_[block] = kernels::Score({}, {}, columns_[block], copy);
    masses[block] = Mass::Of(tops_[block], copy);
  });
  Mass total;
  for (const Mass& mass : masses) total.Add(mass);
  log_denominator_ = total.Log();
}

double Scores::MiddleRank(PaperIndex paper) const {
  const float score = (*this)[paper];
  double rank = 0.5;
  for (size_t block = 0; block < blocks(); ++block) {
    if (tops_[block] < score) continue;
    const auto [above, equal] = kernels::Compare(columns_[block], score);
    rank += static_cast<double>(above) + static_cast<double>(equal) / 2;
  }
  return rank;
}

Scorer::Scorer(const Scene& scene, const Draft& draft)
    : scene_(scene),
      draft_(draft),
      head_(scene.model.HeadFor(draft.KnowledgeIn(scene.text))) {
  if (scene.settings.extended()) rows_.emplace(scene, draft, head_);
}

Scores Scorer::ScoreAll(const Columns* shared) {
  const PaperFeatures& features = scene_.features;
  if (shared == nullptr) shared = &features.shared;
  std::vector<PaperIndex> excluded = draft_.references;
  if (draft_.self != Draft::kNoPaper) excluded.push_back(draft_.self);

  // A scan of the dense features, then the papers with evidence in full.
  const CiterTerms terms =
      rows_ ? rows_->head().Terms(rows_->head().dense(), draft_.topics)
            : CiterTerms(draft_.topics);
  const std::vector<float> weights =
      terms.Weights(scene_.model.heads[head_].beta);
  const auto scan = [&](size_t block, Column& scores) {
    thread_local std::vector<Column> computed(ExtendedFeatureList().size());
    const std::vector<const Column*> table = FeatureTable(
        rows_ ? absl::MakeConstSpan(computed) : shared->block(block),
        features.topics, block);
    if (rows_)
      ComputeFeatures(terms, table, shared->block(block), {}, draft_.today,
                      absl::MakeSpan(computed));
    kernels::Score({table, terms.features}, weights,
                   features.offsets.block(block)[0], scores);
  };
  if (!rows_) return {shared->blocks(), scan, excluded};
  const std::vector<PaperIndex>& candidates = rows_->evidence().candidates();
  return {shared->blocks(), scan, excluded, candidates,
          rows_->Score(candidates, RowFeatures::AsTheyAre)};
}

}  // namespace citecast
