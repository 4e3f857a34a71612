#ifndef CITECAST_CORE_LEARNING_PAST_PROFILES_H_
#define CITECAST_CORE_LEARNING_PAST_PROFILES_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/features/paper_features.h"
#include "core/learning/pending_batch.h"

namespace citecast {

// A batch's overwritten cells, arranged by paper.
class PastProfiles {
 public:
  explicit PastProfiles(const Batch& batch);

  // Takes the profiles of at most a block of papers back to the time of an
  // observation.
  void Undo(size_t observation, absl::Span<const PaperIndex> papers,
            absl::Span<Profile> profiles) const;

 private:
  static constexpr size_t kRun = 32;
  // Which of kRun papers have changed, and how many before them have.
  struct Run {
    uint32_t changed = 0;
    uint32_t before = 0;
  };

  std::vector<Run> runs_;
  std::vector<uint32_t> starts_;   // Of each changed paper's values.
  std::vector<PastValue> values_;  // By paper, newest first.
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_PAST_PROFILES_H_
