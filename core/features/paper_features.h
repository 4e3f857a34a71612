// The features of the `paper` model: the link statistics, then for each topic
// the citer's share in it times the candidate's.

#ifndef CITECAST_CORE_FEATURES_PAPER_FEATURES_H_
#define CITECAST_CORE_FEATURES_PAPER_FEATURES_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/graph/library.h"
#include "core/kernels/columns.h"
#include "core/topics/proportions.h"

namespace citecast {

// The offset, and so the score, of a paper that cannot be cited.
inline constexpr float kAbsent = -std::numeric_limits<float>::infinity();

// The candidates' side of the features, with a row for each paper index.
struct PaperFeatures {
  // Hears of a link statistic that is about to lose the value `old`.
  using Overwriting =
      absl::FunctionRef<void(PaperIndex paper, size_t link, float old)>;

  // Catches up with the papers that changed in the library's graph.
  void Follow(Library& library, Overwriting overwriting);
  // Sets a paper's current topics to those in its record.
  void ResetTopics(const Library& library, PaperIndex paper);

  Columns links{kLinks};
  Columns topics;                  // Current proportions, which updates move.
  Columns offsets{1, 0, kAbsent};  // Added to the score: 0 or kAbsent.
};

std::vector<std::string> FeatureNames(size_t topics);

// A block's columns in feature order.
std::vector<const Column*> FeatureTable(absl::Span<const Column> links,
                                        absl::Span<const Column> topics);

// The citer's side: the features that are not zero for it, each of which is a
// column times a scale.
struct CiterTerms {
  CiterTerms() : CiterTerms(Proportions()) {}
  explicit CiterTerms(const Proportions& topics);

  size_t size() const { return features.size(); }
  // Writes the factors in the score of the first weights.size() columns.
  void Weigh(absl::Span<const double> beta, absl::Span<float> weights) const;
  // The factors of them all.
  std::vector<float> Weights(absl::Span<const double> beta) const;

  std::vector<uint32_t> features;  // Ascending.
  std::vector<float> scales;
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_PAPER_FEATURES_H_
