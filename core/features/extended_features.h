#ifndef CITECAST_CORE_FEATURES_EXTENDED_FEATURES_H_
#define CITECAST_CORE_FEATURES_EXTENDED_FEATURES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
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
  // Those that read nothing but a paper's profile.
  absl::Span<const uint32_t> dense() const { return dense_; }
  // Those that read evidence, or are made from some that do.
  absl::Span<const uint32_t> sparse() const { return sparse_; }
  // The one that is neither, if the head has it.
  std::optional<uint32_t> match_squared() const { return match_squared_; }
  bool has_topics() const { return has_topics_; }
  CiterTerms Terms(absl::Span<const uint32_t> features,
                   const Proportions& topics) const;

  void Gather(Evidence& evidence) const;

 private:
  std::vector<uint32_t> features_;
  std::vector<uint32_t> dense_;
  std::vector<uint32_t> sparse_;
  std::optional<uint32_t> match_squared_;
  bool has_topics_;
  bool topics_alone_;
  std::vector<void (*)(Evidence&)> gatherers_;
};

// Some features and those that they are products of, ascending.
std::vector<uint32_t> WithOperands(absl::Span<const uint32_t> features);

// What the features of a block of papers are made from.
struct FeatureInputs {
  absl::Span<const Column> shared;
  absl::Span<const Column> signals;
  // The sum of the topics' features. Needed for kMatchSquared alone.
  const Column* match = nullptr;
  float today = 0;
};
// `features` are ascending, and include their operands. `out` has a column for
// each in the list.
void ComputeFeatures(absl::Span<const uint32_t> features,
                     const FeatureInputs& inputs, absl::Span<Column> out);

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_EXTENDED_FEATURES_H_
