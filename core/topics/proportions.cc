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

std::vector<float> Dense(Shares proportions, size_t topics) {
  std::vector<float> shares(topics);
  for (const auto [topic, share] : proportions) shares[topic] = share;
  return shares;
}

}  // namespace citecast
