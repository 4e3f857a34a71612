#ifndef CITECAST_CORE_RANKING_SCORES_H_
#define CITECAST_CORE_RANKING_SCORES_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "core/features/paper_features.h"
#include "core/kernels/columns.h"

namespace citecast {

// Every paper's score for one citer. A paper that is not at risk has kAbsent.
class Scores {
 public:
  // `excluded` is ascending.
  Scores(const PaperFeatures& features, const CiterTerms& terms,
         absl::Span<const double> beta, absl::Span<const PaperIndex> excluded);

  size_t blocks() const { return tops_.size(); }
  float top(size_t block) const { return tops_[block]; }
  float operator[](PaperIndex paper) const {
    return columns_[paper / kBlockRows][paper % kBlockRows];
  }

  // Both are for a paper at risk. Ranks count from 1, and tied papers share
  // their middle rank.
  double LogProbability(PaperIndex paper) const {
    return (*this)[paper] - log_denominator_;
  }
  double MiddleRank(PaperIndex paper) const;

 private:
  // An array, because a vector would be zeroed for nothing.
  std::unique_ptr<Column[]> columns_;  // NOLINT(modernize-avoid-c-arrays)
  std::vector<float> tops_;
  double log_denominator_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_SCORES_H_
