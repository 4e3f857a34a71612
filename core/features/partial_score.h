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

// Changes some papers' profiles to what a draft saw.
using Rewind =
    absl::FunctionRef<void(absl::Span<const PaperIndex>, absl::Span<Profile>)>;

// Room to compute the features of a block of papers in.
struct Workbench {
  // Each thread's own. No parallel loop may start while it is in use.
  static Workbench& OfThisThread();

  // Fills the `shared` columns from the profiles of at most a block of papers.
  void Load(absl::Span<const Profile> profiles,
            absl::Span<const PaperIndex> papers,
            const Rewind* rewind = nullptr);
  // The same for one block of the library.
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

  // scores = offsets + its part, for the papers on the bench. The inputs'
  // shared columns and day are filled in.
  void Add(Workbench& bench, FeatureInputs inputs, const Column& offsets,
           Column& scores) const;

  bool operator==(const PartialScore&) const = default;

 private:
  std::vector<uint32_t> features_;
  std::vector<float> weights_;
  std::vector<uint32_t> computed_;
  float today_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_PARTIAL_SCORE_H_
