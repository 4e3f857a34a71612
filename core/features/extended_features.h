#ifndef CITECAST_CORE_FEATURES_EXTENDED_FEATURES_H_
#define CITECAST_CORE_FEATURES_EXTENDED_FEATURES_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/events/settings.h"
#include "core/features/evidence.h"
#include "core/features/family.h"
#include "core/features/paper_features.h"

namespace citecast {

// One of the extended model's features other than the topics.
struct ListedFeature : Feature {
  Family family;
  bool sparse = false;  // 0 for a paper without evidence.
  uint32_t left_index = 0;
  uint32_t right_index = 0;
};
// In feature order, with the dense ones first.
const std::vector<ListedFeature>& ExtendedFeatureList();

// The features that one head of the extended model has.
class HeadFeatures {
 public:
  HeadFeatures(const Knowledge& knowledge, const ModelSettings& settings);

  // Ascending, without the topics.
  absl::Span<const uint32_t> all() const { return features_; }
  absl::Span<const uint32_t> dense() const { return all().first(dense_); }
  bool has_topics() const { return has_topics_; }
  CiterTerms Terms(absl::Span<const uint32_t> features,
                   const Proportions& topics) const;

  void Gather(Evidence& evidence) const;

 private:
  std::vector<uint32_t> features_;
  size_t dense_ = 0;
  bool has_topics_;
  bool topics_alone_;
  std::vector<void (*)(Evidence&)> gatherers_;
};

// Computes the fixed terms of a block into `out`, which has a column for each
// in the list. Dense ones read `shared` and the citer's topics in `table`,
// which is in feature order, and sparse ones `signals`.
void ComputeFeatures(const CiterTerms& terms,
                     absl::Span<const Column* const> table,
                     absl::Span<const Column> shared,
                     absl::Span<const Column> signals, float today,
                     absl::Span<Column> out);

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_EXTENDED_FEATURES_H_
