#ifndef CITECAST_CORE_TOPICS_TOPIC_TABLE_H_
#define CITECAST_CORE_TOPICS_TOPIC_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/kernels/columns.h"
#include "core/topics/proportions.h"

namespace citecast {

// Every paper's current proportions, which updates move.
class TopicTable {
 public:
  TopicTable() = default;
  // A compact table rounds shares to 16 bits, which halves what a query reads.
  // Only an exact one can follow the tiny moves of all uncited papers.
  TopicTable(size_t width, bool compact)
      : width_(width), compact_(compact), exact_(compact ? 0 : width) {}

  size_t width() const { return width_; }
  void Grow(size_t rows);

  float at(size_t row, size_t topic) const {
    return compact_
               ? blocks_[row / kBlockRows][topic][row % kBlockRows] * kShareUnit
               : exact_.at(row, topic);
  }
  // A whole row. Where it is `base` but for rounding, it is given as `base`.
  std::vector<float> Row(size_t row, Shares base = {}) const;
  void SetRow(size_t row, absl::Span<const float> shares);
  // Moves a row as its base moves from `from` to `to`, so that it keeps its
  // distance from the base as far as proportions can.
  void CarryDrift(size_t row, Shares from, Shares to);

  // Copies one topic of at most a block of rows to the start of `out`.
  void Read(absl::Span<const uint32_t> rows, size_t topic, Column& out) const;
  Columns Gather(absl::Span<const uint32_t> rows) const;
  void Scatter(absl::Span<const uint32_t> rows, const Columns& part);

  // scores = offsets + the block's shares in these topics times their weights.
  // The table must be compact.
  void Score(size_t block, Shares weights, const Column& offsets,
             Column& scores) const;

  // Of a table that is not compact.
  Columns& exact() { return exact_; }
  const Columns& exact() const { return exact_; }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(width_, compact_, exact_, blocks_);
  }

 private:
  void Set(size_t row, size_t topic, float share);

  size_t width_ = 0;
  bool compact_ = false;
  Columns exact_;
  std::vector<std::vector<ShareColumn>> blocks_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TOPICS_TOPIC_TABLE_H_
