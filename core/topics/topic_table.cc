#include "core/topics/topic_table.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/kernels/kernels.h"

namespace citecast {
namespace {

uint16_t Units(float share) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
  return static_cast<uint16_t>(std::clamp(share, 0.0F, 1.0F) / kShareUnit +
                               0.5F);
}

}  // namespace

void TopicTable::Grow(size_t rows) {
  if (!compact_) return exact_.Grow(rows);
  while (blocks_.size() * kBlockRows < rows) blocks_.emplace_back(width_);
}

void TopicTable::Set(size_t row, size_t topic, float share) {
  if (compact_) {
    blocks_[row / kBlockRows][topic][row % kBlockRows] = Units(share);
  } else {
    exact_.at(row, topic) = share;
  }
}

std::vector<float> TopicTable::Row(size_t row, Shares base) const {
  std::vector<float> shares(width_);
  for (size_t k = 0; k < width_; ++k) shares[k] = at(row, k);
  for (const auto [topic, share] : base) {
    if (compact_ && Units(shares[topic]) == Units(share)) shares[topic] = share;
  }
  return shares;
}

void TopicTable::SetRow(size_t row, absl::Span<const float> shares) {
  for (size_t k = 0; k < width_; ++k) Set(row, k, shares[k]);
}

void TopicTable::CarryDrift(size_t row, Shares from, Shares to) {
  if (from == to) return;
  std::vector<float> shares = Dense(to, width_);
  if (from.empty() || to.empty()) return SetRow(row, shares);
  const std::vector<float> current = Row(row, from);
  const std::vector<float> base = Dense(from, width_);
  if (current == base) return SetRow(row, shares);
  // Less than this is what rounding leaves of a share that has not drifted.
  constexpr float kResidue = 1e-6F;
  for (size_t k = 0; k < width_; ++k) {
    shares[k] += current[k] - base[k];
    if (shares[k] < kResidue) shares[k] = 0;
  }
  SetRow(row, Dense(Normalize(shares), width_));
}

void TopicTable::Read(absl::Span<const uint32_t> rows, size_t topic,
                      Column& out) const {
  for (size_t i = 0; compact_ && i < rows.size(); ++i)
    __builtin_prefetch(
        &blocks_[rows[i] / kBlockRows][topic][rows[i] % kBlockRows]);
  for (size_t i = 0; i < rows.size(); ++i) out[i] = at(rows[i], topic);
}

Columns TopicTable::Gather(absl::Span<const uint32_t> rows) const {
  Columns part(width_, rows.size());
  for (size_t block = 0; block < part.blocks(); ++block) {
    for (size_t k = 0; k < width_; ++k) {
      Read(rows.subspan(block * kBlockRows, kBlockRows), k,
           part.block(block)[k]);
    }
  }
  return part;
}

void TopicTable::Scatter(absl::Span<const uint32_t> rows, const Columns& part) {
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t k = 0; k < width_; ++k) Set(rows[i], k, part.at(i, k));
  }
}

void TopicTable::Score(size_t block, Shares weights, const Column& offsets,
                       Column& scores) const {
  absl::InlinedVector<const ShareColumn*, 32> columns;
  absl::InlinedVector<const ShareColumn*, 32> ahead;
  absl::InlinedVector<float, 32> factors;
  for (const auto [topic, weight] : weights) {
    columns.push_back(&blocks_[block][topic]);
    if (block + 1 < blocks_.size()) ahead.push_back(&blocks_[block + 1][topic]);
    factors.push_back(weight * kShareUnit);
  }
  kernels::ScoreShares(columns, factors, offsets, scores, ahead);
}

}  // namespace citecast
