#include "core/ranking/scores.h"

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/kernels/mass.h"
#include "core/learning/risk_sets.h"

namespace citecast {
namespace {

// Fewer blocks than this are scored sooner than another thread wakes.
constexpr size_t kBlocksPerThread = 64;

}  // namespace

Scores::Scores(const PaperFeatures& features, const CiterTerms& terms,
               absl::Span<const double> beta,
               absl::Span<const PaperIndex> excluded)
    : columns_(new Column[features.links.blocks()]),
      tops_(features.links.blocks()) {
  const std::vector<float> weights = terms.Weights(beta);
  std::vector<Mass> masses(blocks());
  ParallelFor(blocks(), kBlocksPerThread, [&](size_t block) {
    Column scratch = features.offsets.block(block)[0];
    for (const PaperIndex paper : InBlock(excluded, block)) {
      scratch[paper % kBlockRows] = kAbsent;
    }
    const std::vector<const Column*> table =
        FeatureTable(features.links.block(block), features.topics.block(block));
    tops_[block] = kernels::Score({table, terms.features}, weights, scratch,
                                  columns_[block]);
    scratch = columns_[block];
    masses[block] = Mass::Of(tops_[block], scratch);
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

}  // namespace citecast
