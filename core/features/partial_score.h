#ifndef CITECAST_CORE_FEATURES_PARTIAL_SCORE_H_
#define CITECAST_CORE_FEATURES_PARTIAL_SCORE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/features/extended_features.h"
#include "core/features/paper_features.h"

namespace citecast {

// Changes a paper's profile to what a draft saw.
using Rewind = absl::FunctionRef<void(PaperIndex, Profile&)>;

// Room to compute the features of a block of papers in.
struct Workbench {
  // Each thread's own. No parallel loop may start while it is in use.
  static Workbench& OfThisThread();

  // Fills some of the `shared` columns from the papers' profiles.
  void Load(absl::Span<const Profile> profiles,
            absl::Span<const PaperIndex> papers,
            absl::Span<const uint8_t> columns, const Rewind* rewind = nullptr);
  // Fills them all, for one block of the library.
  void LoadBlock(absl::Span<const Profile> profiles, size_t block);

  std::vector<Column> shared{kExtendedColumns};
  std::vector<Column> features{ExtendedFeatureList().size()};
  std::vector<const Column*> table = FeatureTable(features, {}, 0);
};

// The part of a score that some of the features other than the topics give.
class PartialScore {
 public:
  PartialScore(absl::Span<const uint32_t> features,
               absl::Span<const double> beta, float today);

  // The shared columns that it reads.
  absl::Span<const uint8_t> columns() const { return columns_; }
  // scores = offsets + its part, for the papers on the bench. The inputs'
  // shared columns and day are filled in.
  void Add(Workbench& bench, FeatureInputs inputs, const Column& offsets,
           Column& scores) const;

  bool operator==(const PartialScore&) const = default;

 private:
  std::vector<uint32_t> features_;
  std::vector<float> weights_;
  std::vector<uint32_t> computed_;
  std::vector<uint8_t> columns_;
  float today_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_PARTIAL_SCORE_H_
