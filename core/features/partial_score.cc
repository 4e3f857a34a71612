#include "core/features/partial_score.h"

#include "core/base/sorted.h"
#include "core/kernels/kernels.h"

namespace citecast {

Workbench& Workbench::OfThisThread() {
  thread_local Workbench bench;
  return bench;
}

void Workbench::Load(absl::Span<const Profile> profiles,
                     absl::Span<const PaperIndex> papers,
                     absl::Span<const uint8_t> columns, const Rewind* rewind) {
  std::array<Profile, kBlockRows> rows;
  for (size_t row = 0; row < papers.size(); ++row)
    rows[row] = profiles[papers[row]];
  for (size_t row = 0; row < papers.size() && rewind != nullptr; ++row) {
    (*rewind)(papers[row], rows[row]);
  }
  for (const uint8_t column : columns) {
    float* out = shared[column].data();
    for (size_t row = 0; row < papers.size(); ++row)
      out[row] = rows[row][column];
    std::fill(out + papers.size(), out + kBlockRows, 0);
  }
}

void Workbench::LoadBlock(absl::Span<const Profile> profiles, size_t block) {
  const auto rows = profiles.subspan(block * kBlockRows, kBlockRows);
  constexpr size_t kAhead = 48;
  for (size_t row = 0; row < rows.size(); ++row) {
    __builtin_prefetch(&profiles[std::min(block * kBlockRows + row + kAhead,
                                          profiles.size() - 1)]);
    for (size_t column = 0; column < kExtendedColumns; ++column)
      shared[column][row] = rows[row][column];
  }
  for (Column& column : shared)
    std::fill(column.begin() + rows.size(), column.end(), 0);
}

PartialScore::PartialScore(absl::Span<const uint32_t> features,
                           absl::Span<const double> beta, float today)
    : features_(features.begin(), features.end()),
      computed_(WithOperands(features)),
      today_(today) {
  for (const uint32_t f : features)
    weights_.push_back(static_cast<float>(beta[f]));
  for (const uint32_t f : computed_) {
    const ListedFeature& feature = ExtendedFeatureList()[f];
    if (!feature.sparse && feature.shape != Feature::Shape::kProduct) {
      InsertSorted(columns_, feature.input);
    }
  }
}

void PartialScore::Add(Workbench& bench, FeatureInputs inputs,
                       const Column& offsets, Column& scores) const {
  inputs.shared = bench.shared;
  inputs.today = today_;
  ComputeFeatures(computed_, inputs, absl::MakeSpan(bench.features));
  kernels::Score({bench.table, features_}, weights_, offsets, scores);
}

}  // namespace citecast
