#ifndef CITECAST_CORE_TOPICS_PROPORTIONS_H_
#define CITECAST_CORE_TOPICS_PROPORTIONS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/kernels/columns.h"

namespace citecast {

struct TopicShare {
  uint32_t topic;
  float share;

  bool operator==(const TopicShare&) const = default;
};

// The topics that a paper has a share in, ascending. The shares sum to 1, or
// there are none.
using Proportions = std::vector<TopicShare>;

// `weights` are finite and not negative.
Proportions Normalize(absl::Span<const float> weights);

// As Normalize(), but without the shares under 0.01, other than the largest.
// Overwrites `weights`.
Proportions Sparse(absl::Span<float> weights);

// Moves a row of current proportions as its base moves from `from` to `to`, so
// that it keeps its distance from the base as far as proportions can.
void CarryDrift(const Proportions& from, const Proportions& to, size_t row,
                Columns& current);

// One share for each of `topics` topics.
std::vector<float> Dense(const Proportions& proportions, size_t topics);

}  // namespace citecast

#endif  // CITECAST_CORE_TOPICS_PROPORTIONS_H_
