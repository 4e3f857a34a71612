#include "core/topics/proportions.h"

#include <algorithm>
#include <numeric>

namespace citecast {

Proportions Normalize(absl::Span<const float> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  Proportions proportions;
  proportions.reserve(weights.size() -
                      std::count(weights.begin(), weights.end(), 0.0F));
  for (uint32_t topic = 0; topic < weights.size(); ++topic) {
    if (weights[topic] > 0) {
      proportions.push_back({topic, static_cast<float>(weights[topic] / sum)});
    }
  }
  return proportions;
}

Proportions Sparse(absl::Span<float> weights) {
  const float least =
      std::min(0.01F * std::reduce(weights.begin(), weights.end()),
               *std::max_element(weights.begin(), weights.end()));
  std::replace_if(
      weights.begin(), weights.end(),
      [&](float weight) { return weight < least; }, 0);
  return Normalize(weights);
}

void CarryDrift(const Proportions& from, const Proportions& to, size_t row,
                Columns& current) {
  if (from == to) return;
  std::vector<float> shares = Dense(to, current.width());
  if (!from.empty() && !to.empty()) {
    for (const auto [topic, share] : from) shares[topic] -= share;
    // Less than this is what rounding leaves of a share that has not drifted.
    constexpr float kResidue = 1e-6F;
    for (size_t k = 0; k < shares.size(); ++k) {
      shares[k] += current.at(row, k);
      if (shares[k] < kResidue) shares[k] = 0;
    }
    shares = Dense(Normalize(shares), shares.size());
  }
  for (size_t k = 0; k < shares.size(); ++k) current.at(row, k) = shares[k];
}

std::vector<float> Dense(const Proportions& proportions, size_t topics) {
  std::vector<float> shares(topics);
  for (const auto [topic, share] : proportions) shares[topic] = share;
  return shares;
}

}  // namespace citecast
