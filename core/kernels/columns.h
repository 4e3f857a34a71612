#ifndef CITECAST_CORE_KERNELS_COLUMNS_H_
#define CITECAST_CORE_KERNELS_COLUMNS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"

namespace citecast {

// Papers to a block. The twenty or so columns that one citer reads then fit
// the first-level cache together.
inline constexpr size_t kBlockRows = 512;

// One value for each paper of a block.
struct alignas(64) Column : std::array<float, kBlockRows> {
  // Without it, the same row of every column would compete for one cache set.
  std::array<float, 16> padding;
};

// The same for proportions, in units of kShareUnit.
struct alignas(64) ShareColumn : std::array<uint16_t, kBlockRows> {};
inline constexpr float kShareUnit = 1.0F / UINT16_MAX;

// A table with a row for each paper, stored as blocks of columns. Rows past the
// end of the last block hold `blank`.
class Columns {
 public:
  Columns() : Columns(0) {}
  explicit Columns(size_t width, size_t rows = 0, float blank = 0)
      : width_(width), blank_(blank) {
    Grow(rows);
  }

  size_t width() const { return width_; }
  size_t blocks() const { return blocks_.size(); }

  // Makes room for at least `rows` rows.
  void Grow(size_t rows) {
    while (blocks_.size() * kBlockRows < rows) {
      Column blank{};
      blank.fill(blank_);
      blocks_.emplace_back(width_, blank);
    }
  }

  absl::Span<Column> block(size_t index) {
    return absl::MakeSpan(blocks_[index]);
  }
  absl::Span<const Column> block(size_t index) const { return blocks_[index]; }

  float& at(size_t row, size_t column) {
    return blocks_[row / kBlockRows][column][row % kBlockRows];
  }
  float at(size_t row, size_t column) const {
    return blocks_[row / kBlockRows][column][row % kBlockRows];
  }

  // A table of just these rows.
  template <typename Rows>
  Columns Gather(const Rows& rows) const {
    Columns part(width_, rows.size(), blank_);
    for (size_t c = 0; c < width_; ++c) {
      for (size_t i = 0; i < rows.size(); ++i) part.at(i, c) = at(rows[i], c);
    }
    return part;
  }

  // The inverse of Gather(): writes `part` back to these rows.
  template <typename Rows>
  void Scatter(const Rows& rows, const Columns& part) {
    for (size_t c = 0; c < width_; ++c) {
      for (size_t i = 0; i < rows.size(); ++i) at(rows[i], c) = part.at(i, c);
    }
  }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(width_, blank_, blocks_);
  }

 private:
  size_t width_;
  float blank_;
  std::vector<std::vector<Column>> blocks_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_KERNELS_COLUMNS_H_
