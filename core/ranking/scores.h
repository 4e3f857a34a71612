#ifndef CITECAST_CORE_RANKING_SCORES_H_
#define CITECAST_CORE_RANKING_SCORES_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/features/draft.h"
#include "core/kernels/columns.h"
#include "core/learning/row_features.h"
#include "core/learning/scene.h"
#include "core/ranking/score_buffer.h"

namespace citecast {

// Every paper's score for one citer. A paper that is not at risk has kAbsent.
class Scores {
 public:
  // Writes one block's scores, with its offsets added. It runs on all cores.
  using BlockScorer = absl::FunctionRef<void(size_t block, Column& scores)>;
  Scores(size_t blocks, BlockScorer score);

  void Add(PaperIndex paper, float amount) {
    columns_[paper / kBlockRows][paper % kBlockRows] += amount;
  }
  // Call it once, after the last Add() and before any of the following.
  void Finish();

  size_t blocks() const { return tops_.size(); }
  const Column& block(size_t index) const { return columns_[index]; }
  float top(size_t block) const { return tops_[block]; }
  float operator[](PaperIndex paper) const {
    return columns_[paper / kBlockRows][paper % kBlockRows];
  }
  double log_denominator() const { return log_denominator_; }

  // Both are for a paper at risk. Ranks count from 1, and tied papers share
  // their middle rank.
  double LogProbability(PaperIndex paper) const {
    return (*this)[paper] - log_denominator_;
  }
  double MiddleRank(PaperIndex paper) const;

 private:
  ScoreBuffer buffer_;
  Column* columns_;
  std::vector<float> tops_;
  double log_denominator_ = 0;
};

// Changes a block's shared columns to what they will be. It runs on all cores.
using Advance = absl::FunctionRef<void(size_t block, absl::Span<Column>)>;

// The model's view of one draft. Borrows its arguments.
class Scorer {
 public:
  Scorer(const Scene& scene, const Draft& draft);

  size_t head() const { return head_; }
  // Null in the `paper` model, and before ScoreAll().
  RowFeatures* rows() { return rows_ ? &*rows_ : nullptr; }

  // Leaves out the draft itself and its known references. A draft that is not
  // of today needs `advance`, which the `paper` model ignores: it has no age,
  // and its raw counts would run away.
  Scores ScoreAll(const Advance* advance = nullptr);

 private:
  Scores ScoreByLinks() const;
  // All but what the evidence adds.
  Scores Scan(const HeadFeatures& head, const Advance* advance) const;

  const Scene& scene_;
  const Draft& draft_;
  const size_t head_;
  std::optional<RowFeatures> rows_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_SCORES_H_
