#include "core/features/partial_score.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/kernels/kernels.h"

namespace citecast {
namespace {

using Four = float __attribute__((vector_size(4 * sizeof(float))));

// Copies four profiles to the columns, from `row` on, a square at a time.
void TransposeFour(const Profile* profiles, size_t row, Column* columns) {
  for (size_t first = 0; first < kExtendedColumns; first += 4) {
    // The last square overlaps the one before it.
    const size_t column = std::min(first, kExtendedColumns - 4);
    const auto load = [&](size_t i) {
      Four cells;
      std::memcpy(&cells, &profiles[i][column], sizeof(cells));
      return cells;
    };
    const auto store = [&](size_t i, Four cells) {
      std::memcpy(&columns[column + i][row], &cells, sizeof(cells));
    };
    const auto low = [](Four a, Four b) {
      return Four{a[0], b[0], a[1], b[1]};
    };
    const auto high = [](Four a, Four b) {
      return Four{a[2], b[2], a[3], b[3]};
    };
    const Four low_even = low(load(0), load(2));
    const Four low_odd = low(load(1), load(3));
    const Four high_even = high(load(0), load(2));
    const Four high_odd = high(load(1), load(3));
    store(0, low(low_even, low_odd));
    store(1, high(low_even, low_odd));
    store(2, low(high_even, high_odd));
    store(3, high(high_even, high_odd));
  }
}

}  // namespace

Workbench& Workbench::OfThisThread() {
  thread_local Workbench bench;
  return bench;
}

void Workbench::Load(absl::Span<const Profile> profiles,
                     absl::Span<const PaperIndex> papers,
                     const Rewind* rewind) {
  std::array<Profile, kBlockRows> rows;
  for (size_t row = 0; row < papers.size(); ++row)
    rows[row] = profiles[papers[row]];
  std::fill(rows.begin() + papers.size(), rows.end(), Profile{});
  if (rewind != nullptr) (*rewind)(papers, absl::MakeSpan(rows));
  LoadBlock(rows, 0);
}

void Workbench::LoadBlock(absl::Span<const Profile> profiles, size_t block) {
  constexpr size_t kAhead = 48;
  Column* const columns = shared.data();
  for (size_t row = 0; row < kBlockRows; row += 4) {
    const size_t paper = std::min(block * kBlockRows + row, profiles.size());
    if (paper + 4 > profiles.size()) {
      std::array<Profile, 4> padded{};
      std::copy(profiles.begin() + paper, profiles.end(), padded.begin());
      TransposeFour(padded.data(), row, columns);
      continue;
    }
    for (size_t i = paper + kAhead;
         i < std::min(paper + kAhead + 4, profiles.size()); ++i)
      __builtin_prefetch(&profiles[i]);
    TransposeFour(&profiles[paper], row, columns);
  }
}

PartialScore::PartialScore(absl::Span<const uint32_t> features,
                           absl::Span<const double> beta, float today)
    : features_(features.begin(), features.end()),
      computed_(WithOperands(features)),
      today_(today) {
  for (const uint32_t f : features)
    weights_.push_back(static_cast<float>(beta[f]));
}

void PartialScore::Add(Workbench& bench, FeatureInputs inputs,
                       const Column& offsets, Column& scores) const {
  inputs.shared = bench.shared;
  inputs.today = today_;
  ComputeFeatures(computed_, inputs, absl::MakeSpan(bench.features));
  kernels::Score({bench.table, features_}, weights_, offsets, scores);
}

}  // namespace citecast
