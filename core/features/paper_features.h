// The columns that features are made from. The `paper` model's features are the
// link statistics, then for each topic the citer's share in it times the
// candidate's. The extended model puts its own list before the topics.

#ifndef CITECAST_CORE_FEATURES_PAPER_FEATURES_H_
#define CITECAST_CORE_FEATURES_PAPER_FEATURES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/graph/library.h"
#include "core/kernels/columns.h"
#include "core/text/authors.h"
#include "core/topics/proportions.h"
#include "core/topics/topic_table.h"

namespace citecast {

// The offset, and so the score, of a paper that cannot be cited.
inline constexpr float kAbsent = -std::numeric_limits<float>::infinity();

// After the link statistics, the extended model's shared columns have the
// decayed counts, the paper's day, its fame and its heat.
inline constexpr uint8_t kDecayedColumn = kLinks;
inline constexpr uint8_t kDayColumn = kDecayedColumn + kDecayDays.size();
inline constexpr uint8_t kFameColumn = kDayColumn + 1;
inline constexpr uint8_t kHeatColumn = kDayColumn + 2;
inline constexpr size_t kExtendedColumns = kHeatColumn + 1;

// One paper's shared columns, in one cache line. Its fame and heat are what it
// had going for it when it arrived: the recent citations of its best-cited
// author's other papers, and those of its references, as a geometric mean.
struct alignas(64) Profile : std::array<float, kExtendedColumns> {};

// The candidates' side of the features, with a row for each paper index.
struct PaperFeatures {
  // Hears of a shared cell that is about to lose the value `old`.
  using Overwriting =
      absl::FunctionRef<void(PaperIndex paper, size_t column, float old)>;

  // Catches up with the papers that changed in the library's graph.
  // `overwriting` may be null.
  void Follow(Library& library, const Overwriting* overwriting);
  // Sets a paper's current topics to its own.
  void ResetTopics(const Library& library, PaperIndex paper);

  // Each measures that part of a paper's profile as things are now.
  void MeasureFame(Library& library, const Authors& authors, PaperIndex paper);
  void MeasureHeat(Library& library, PaperIndex paper);

  // The `paper` model scans its shared columns, and has `links`. The extended
  // model picks papers out, and has `profiles`.
  bool extended = false;
  Columns links{kLinks};
  std::vector<Profile> profiles;
  // Measured since the last Follow().
  struct Measured {
    PaperIndex paper;
    uint32_t column;
    float value;
  };
  std::vector<Measured> measured;

  TopicTable topics;
  Columns offsets{1, 0, kAbsent};  // Added to the score: 0 or kAbsent.

  // The papers of the latest changes to profiles and offsets, and how many
  // changes came before those.
  std::vector<PaperIndex> changes;
  uint64_t earlier_changes = 0;
};

// Some columns, and after them a block of the topics if there are any.
std::vector<const Column*> FeatureTable(absl::Span<const Column> fixed,
                                        const Columns& topics, size_t block);

// The citer's side: the features that are not zero for it, each of which is a
// column times a scale.
struct CiterTerms {
  CiterTerms() : CiterTerms(Proportions()) {}
  // In the `paper` model.
  explicit CiterTerms(const Proportions& topics);
  // The topics' features start at `first_topic`.
  CiterTerms(absl::Span<const uint32_t> fixed_features, size_t first_topic,
             const Proportions& topics);

  // Leaves the topics only.
  void DropFixed();

  size_t size() const { return features.size(); }
  // Writes the factors in the score of the first weights.size() columns.
  void Weigh(absl::Span<const double> beta, absl::Span<float> weights) const;
  // The factors of them all.
  std::vector<float> Weights(absl::Span<const double> beta) const;

  std::vector<uint32_t> features;  // Ascending.
  std::vector<float> scales;
  size_t fixed = 0;  // How many come before the topics.
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_PAPER_FEATURES_H_
