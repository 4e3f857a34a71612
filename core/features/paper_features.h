// The columns that features are made from. The `paper` model's features are the
// link statistics, then for each topic the citer's share in it times the
// candidate's. The extended model puts its own list before the topics.

#ifndef CITECAST_CORE_FEATURES_PAPER_FEATURES_H_
#define CITECAST_CORE_FEATURES_PAPER_FEATURES_H_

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

namespace citecast {

// The offset, and so the score, of a paper that cannot be cited.
inline constexpr float kAbsent = -std::numeric_limits<float>::infinity();

// After the link statistics, the extended model's shared columns have the
// decayed counts, the paper's day, and its Standing.
inline constexpr uint8_t kDecayedColumn = kLinks;
inline constexpr uint8_t kDayColumn = kDecayedColumn + kDecayDays.size();
inline constexpr uint8_t kFameColumn = kDayColumn + 1;
inline constexpr uint8_t kHeatColumn = kDayColumn + 2;
inline constexpr size_t kExtendedColumns = kHeatColumn + 1;

// What a paper had going for it when it arrived.
struct Standing {
  // The recent citations of its best-cited author's other papers.
  float fame = 0;
  // Those of its references, as a geometric mean.
  float heat = 0;
};

// The candidates' side of the features, with a row for each paper index.
struct PaperFeatures {
  // Hears of a shared cell that is about to lose the value `old`.
  using Overwriting =
      absl::FunctionRef<void(PaperIndex paper, size_t column, float old)>;

  // Catches up with the papers that changed in the library's graph.
  void Follow(Library& library, Overwriting overwriting);
  // Sets a paper's current topics to those in its record.
  void ResetTopics(const Library& library, PaperIndex paper);

  // Each measures that part of a paper's standing as things are now.
  void MeasureFame(Library& library, const Authors& authors, PaperIndex paper);
  void MeasureHeat(Library& library, PaperIndex paper);

  std::vector<Standing> standings;
  Columns shared{kLinks};
  Columns topics;                  // Current proportions, which updates move.
  Columns offsets{1, 0, kAbsent};  // Added to the score: 0 or kAbsent.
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
