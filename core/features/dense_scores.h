#ifndef CITECAST_CORE_FEATURES_DENSE_SCORES_H_
#define CITECAST_CORE_FEATURES_DENSE_SCORES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/synchronization/mutex.h"
#include "core/features/draft.h"
#include "core/features/paper_features.h"
#include "core/features/partial_score.h"

namespace citecast {

// The part of each head's scores that is the same for every citer. It is made
// when first asked for, and anew after an update or on a new day; in between,
// only the papers that changed are scored again. The values never depend on
// when it was asked.
class DenseScores {
 public:
  // Thread-safe among those who see one version of the features, and ask for
  // the same part of a head. The result lasts as long as that version.
  const Columns& Of(size_t head, const PartialScore& part,
                    const PaperFeatures& features) const;

 private:
  struct Entry {
    absl::Mutex mutex;
    std::optional<PartialScore> part;
    uint64_t changes = 0;
    Columns scores{1, 0, kAbsent};
  };

  mutable std::array<Entry, Knowledge::kHeads> entries_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_DENSE_SCORES_H_
