// The kernels that move topic proportions, with one paper in each lane.
// Included once for each instruction set; kernels.h has the contracts.

#if defined(CITECAST_CORE_KERNELS_SIMPLEX_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef CITECAST_CORE_KERNELS_SIMPLEX_INL_H_
#undef CITECAST_CORE_KERNELS_SIMPLEX_INL_H_
#else
#define CITECAST_CORE_KERNELS_SIMPLEX_INL_H_
#endif

#include "core/kernels/kernels.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace citecast::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Michelot's method, which needs no sorting: raise a level until what lies
// above it sums to 1. Each sweep but the last drops at least one entry.
HWY_INLINE void ProjectLanes(absl::Span<Column> block, size_t row) {
  const hn::ScalableTag<float> d;
  const auto one = hn::Set(d, 1.0F);
  // Measured from the largest entry, huge inputs lose no precision.
  auto top = hn::LoadU(d, &block[0][row]);
  for (const Column& column : block) {
    top = hn::Max(top, hn::LoadU(d, &column[row]));
  }
  auto level = hn::Neg(one);
  for (size_t sweep = 0; sweep < block.size(); ++sweep) {
    auto sum = hn::Zero(d);
    auto count = hn::Zero(d);
    for (const Column& column : block) {
      const auto v = hn::Sub(hn::LoadU(d, &column[row]), top);
      const auto kept = hn::Gt(v, level);
      sum = hn::Add(sum, hn::IfThenElseZero(kept, v));
      count = hn::Add(count, hn::IfThenElseZero(kept, one));
    }
    const auto next = hn::Div(hn::Sub(sum, one), count);
    if (hn::AllFalse(d, hn::Gt(next, level))) break;
    level = hn::Max(level, next);
  }
  for (Column& column : block) {
    const auto v = hn::Sub(hn::LoadU(d, &column[row]), top);
    hn::StoreU(hn::Max(hn::Sub(v, level), hn::Zero(d)), d, &column[row]);
  }
}

inline void ProjectOntoSimplex(absl::Span<Column> block) {
  const hn::ScalableTag<float> d;
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    ProjectLanes(block, row);
  }
}

inline float Descend(const SimplexDescent& step) {
  const hn::ScalableTag<float> d;
  const auto one = hn::Set(d, 1.0F);
  const auto stiffness = hn::Set(d, step.stiffness);
  const auto rounding = hn::Set(d, 3e-7F);
  const absl::Span<Column> next = step.gradient;
  auto residual = hn::Zero(d);
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    const auto bound = hn::Add(stiffness, hn::LoadU(d, &step.curvature[row]));
    const auto rate = hn::Div(one, bound);
    for (size_t k = 0; k < next.size(); ++k) {
      const auto from = hn::LoadU(d, &step.ahead[k][row]);
      const auto away = hn::Sub(from, hn::LoadU(d, &step.anchor[k][row]));
      const auto slope =
          hn::MulAdd(stiffness, away, hn::LoadU(d, &step.gradient[k][row]));
      hn::StoreU(hn::NegMulAdd(rate, slope, from), d, &next[k][row]);
    }
    ProjectLanes(next, row);

    auto largest = hn::Zero(d);
    auto agreement = hn::Zero(d);
    for (size_t k = 0; k < next.size(); ++k) {
      const auto to = hn::LoadU(d, &next[k][row]);
      const auto move = hn::Sub(to, hn::LoadU(d, &step.ahead[k][row]));
      largest = hn::Max(largest, hn::Abs(move));
      agreement = hn::MulAdd(
          move, hn::Sub(to, hn::LoadU(d, &step.point[k][row])), agreement);
    }
    residual = hn::Max(residual, hn::Mul(hn::Sub(largest, rounding), bound));

    // Nesterov's momentum for the row's condition number, dropped whenever it
    // has carried the row uphill.
    const auto root = hn::Sqrt(hn::Div(bound, stiffness));
    const auto momentum =
        hn::IfThenElseZero(hn::Gt(agreement, hn::Zero(d)),
                           hn::Div(hn::Sub(root, one), hn::Add(root, one)));
    for (size_t k = 0; k < next.size(); ++k) {
      const auto to = hn::LoadU(d, &next[k][row]);
      const auto stride = hn::Sub(to, hn::LoadU(d, &step.point[k][row]));
      hn::StoreU(to, d, &step.point[k][row]);
      hn::StoreU(hn::MulAdd(momentum, stride, to), d, &step.ahead[k][row]);
    }
  }
  return hn::GetLane(hn::MaxOfLanes(d, residual));
}

}  // namespace citecast::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // CITECAST_CORE_KERNELS_SIMPLEX_INL_H_
