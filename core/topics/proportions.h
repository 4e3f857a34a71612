#ifndef CITECAST_CORE_TOPICS_PROPORTIONS_H_
#define CITECAST_CORE_TOPICS_PROPORTIONS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"

namespace citecast {

struct TopicShare {
  uint32_t topic;
  float share;

  bool operator==(const TopicShare&) const = default;
};

// The topics that a paper has a share in, ascending. The shares sum to 1, or
// there are none.
using Proportions = std::vector<TopicShare>;
using Shares = absl::Span<const TopicShare>;

// `weights` are finite and not negative.
Proportions Normalize(absl::Span<const float> weights);

// As Normalize(), but without the shares under 0.01, other than the largest.
// Overwrites `weights`.
Proportions Sparse(absl::Span<float> weights);

// One share for each of `topics` topics.
std::vector<float> Dense(Shares proportions, size_t topics);

}  // namespace citecast

#endif  // CITECAST_CORE_TOPICS_PROPORTIONS_H_
