// The kernels that score papers and sum their moments. Included once for each
// instruction set; kernels.h has the contracts.

#if defined(CITECAST_CORE_KERNELS_LIKELIHOOD_INL_H_) == \
    defined(HWY_TARGET_TOGGLE)
#ifdef CITECAST_CORE_KERNELS_LIKELIHOOD_INL_H_
#undef CITECAST_CORE_KERNELS_LIKELIHOOD_INL_H_
#else
#define CITECAST_CORE_KERNELS_LIKELIHOOD_INL_H_
#endif

#include <algorithm>
#include <limits>
#include <numbers>

#include "core/kernels/kernels.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace citecast::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The loops keep several independent sums in flight to hide the latency of a
// multiply-add. They are named one by one because scalable vectors cannot be
// put in arrays.

inline float Score(Selection x, absl::Span<const float> weights,
                   const Column& offsets, Column& scores) {
  const hn::ScalableTag<float> d;
  const size_t n = hn::Lanes(d);
  auto top = hn::Set(d, -std::numeric_limits<float>::infinity());
  for (size_t row = 0; row < kBlockRows; row += 8 * n) {
    const float* start = offsets.data() + row;
    auto s0 = hn::LoadU(d, start);
    auto s1 = hn::LoadU(d, start + n);
    auto s2 = hn::LoadU(d, start + 2 * n);
    auto s3 = hn::LoadU(d, start + 3 * n);
    auto s4 = hn::LoadU(d, start + 4 * n);
    auto s5 = hn::LoadU(d, start + 5 * n);
    auto s6 = hn::LoadU(d, start + 6 * n);
    auto s7 = hn::LoadU(d, start + 7 * n);
    for (size_t f = 0; f < x.size(); ++f) {
      const float* in = x[f] + row;
      const auto weight = hn::Set(d, weights[f]);
      s0 = hn::MulAdd(weight, hn::LoadU(d, in), s0);
      s1 = hn::MulAdd(weight, hn::LoadU(d, in + n), s1);
      s2 = hn::MulAdd(weight, hn::LoadU(d, in + 2 * n), s2);
      s3 = hn::MulAdd(weight, hn::LoadU(d, in + 3 * n), s3);
      s4 = hn::MulAdd(weight, hn::LoadU(d, in + 4 * n), s4);
      s5 = hn::MulAdd(weight, hn::LoadU(d, in + 5 * n), s5);
      s6 = hn::MulAdd(weight, hn::LoadU(d, in + 6 * n), s6);
      s7 = hn::MulAdd(weight, hn::LoadU(d, in + 7 * n), s7);
    }
    float* out = scores.data() + row;
    hn::StoreU(s0, d, out);
    hn::StoreU(s1, d, out + n);
    hn::StoreU(s2, d, out + 2 * n);
    hn::StoreU(s3, d, out + 3 * n);
    hn::StoreU(s4, d, out + 4 * n);
    hn::StoreU(s5, d, out + 5 * n);
    hn::StoreU(s6, d, out + 6 * n);
    hn::StoreU(s7, d, out + 7 * n);
    top = hn::Max(top, hn::Max(hn::Max(hn::Max(s0, s1), hn::Max(s2, s3)),
                               hn::Max(hn::Max(s4, s5), hn::Max(s6, s7))));
  }
  return hn::GetLane(hn::MaxOfLanes(d, top));
}

// exp(v), or 0 below a cutoff that keeps slow subnormal numbers out of the
// sums. Highway's Exp covers the whole range of a float, and takes twice as
// long.
template <typename D, typename V>
HWY_INLINE V BoundedExp(D d, V v) {
  const hn::RebindToSigned<D> integers;
  const auto log2e = hn::Set(d, std::numbers::log2e_v<float>);
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves it in the low bits.
  const auto rounder = hn::Set(d, 12582912.0F);
  const auto whole = hn::MulAdd(v, log2e, rounder);
  const auto f = hn::MulAdd(v, log2e, hn::Sub(rounder, whole));
  // The minimax polynomial for 2^f on [-0.5, 0.5]: relative error below 1e-7.
  auto power =
      hn::MulAdd(f, hn::Set(d, 0.00132647271F), hn::Set(d, 0.00967151265F));
  power = hn::MulAdd(f, power, hn::Set(d, 0.0555073374F));
  power = hn::MulAdd(f, power, hn::Set(d, 0.240222421F));
  power = hn::MulAdd(f, power, hn::Set(d, 0.693146978F));
  power = hn::MulAdd(f, power, hn::Set(d, 1.0F));
  const auto bits = hn::Add(hn::BitCast(integers, power),
                            hn::ShiftLeft<23>(hn::BitCast(integers, whole)));
  return hn::IfThenZeroElse(hn::Lt(v, hn::Set(d, -60.0F)),
                            hn::BitCast(d, bits));
}

inline float Exponentiate(float shift, Column& values) {
  const hn::ScalableTag<float> d;
  const size_t n = hn::Lanes(d);
  const auto by = hn::Set(d, shift);
  auto sum = hn::Zero(d);
  for (size_t row = 0; row < kBlockRows; row += 4 * n) {
    float* at = values.data() + row;
    const auto e0 = BoundedExp(d, hn::Sub(hn::LoadU(d, at), by));
    const auto e1 = BoundedExp(d, hn::Sub(hn::LoadU(d, at + n), by));
    const auto e2 = BoundedExp(d, hn::Sub(hn::LoadU(d, at + 2 * n), by));
    const auto e3 = BoundedExp(d, hn::Sub(hn::LoadU(d, at + 3 * n), by));
    hn::StoreU(e0, d, at);
    hn::StoreU(e1, d, at + n);
    hn::StoreU(e2, d, at + 2 * n);
    hn::StoreU(e3, d, at + 3 * n);
    sum = hn::Add(sum, hn::Add(hn::Add(e0, e1), hn::Add(e2, e3)));
  }
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

inline void CentredSums(Selection x, absl::Span<const float> centres,
                        const Column& mass, absl::Span<float> sums) {
  const hn::ScalableTag<float> d;
  // A last group that is short repeats the last column.
  for (size_t f0 = 0; f0 < x.size(); f0 += 4) {
    const size_t f1 = std::min(f0 + 1, x.size() - 1);
    const size_t f2 = std::min(f0 + 2, x.size() - 1);
    const size_t f3 = std::min(f0 + 3, x.size() - 1);
    const float *x0 = x[f0], *x1 = x[f1], *x2 = x[f2], *x3 = x[f3];
    const auto c0 = hn::Set(d, centres[f0]), c1 = hn::Set(d, centres[f1]);
    const auto c2 = hn::Set(d, centres[f2]), c3 = hn::Set(d, centres[f3]);
    auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
    for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
      const auto m = hn::LoadU(d, mass.data() + row);
      s0 = hn::MulAdd(m, hn::Sub(hn::LoadU(d, x0 + row), c0), s0);
      s1 = hn::MulAdd(m, hn::Sub(hn::LoadU(d, x1 + row), c1), s1);
      s2 = hn::MulAdd(m, hn::Sub(hn::LoadU(d, x2 + row), c2), s2);
      s3 = hn::MulAdd(m, hn::Sub(hn::LoadU(d, x3 + row), c3), s3);
    }
    sums[f0] = hn::GetLane(hn::SumOfLanes(d, s0));
    sums[f1] = hn::GetLane(hn::SumOfLanes(d, s1));
    sums[f2] = hn::GetLane(hn::SumOfLanes(d, s2));
    sums[f3] = hn::GetLane(hn::SumOfLanes(d, s3));
  }
}

// The dot products of columns f..f+2 of `u` with columns g..g+2. Three by three
// is the largest square whose sums stay in sixteen registers.
HWY_INLINE void DotTile(absl::Span<const Column> u, size_t f0, size_t g0,
                        float* products) {
  const hn::ScalableTag<float> d;
  const size_t last = u.size() - 1;
  const size_t f1 = std::min(f0 + 1, last), f2 = std::min(f0 + 2, last);
  const size_t g1 = std::min(g0 + 1, last), g2 = std::min(g0 + 2, last);
  auto s00 = hn::Zero(d), s01 = s00, s02 = s00, s10 = s00, s11 = s00, s12 = s00,
       s20 = s00, s21 = s00, s22 = s00;
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    const auto b0 = hn::LoadU(d, &u[g0][row]);
    const auto b1 = hn::LoadU(d, &u[g1][row]);
    const auto b2 = hn::LoadU(d, &u[g2][row]);
    const auto a0 = hn::LoadU(d, &u[f0][row]);
    s00 = hn::MulAdd(a0, b0, s00);
    s01 = hn::MulAdd(a0, b1, s01);
    s02 = hn::MulAdd(a0, b2, s02);
    const auto a1 = hn::LoadU(d, &u[f1][row]);
    s10 = hn::MulAdd(a1, b0, s10);
    s11 = hn::MulAdd(a1, b1, s11);
    s12 = hn::MulAdd(a1, b2, s12);
    const auto a2 = hn::LoadU(d, &u[f2][row]);
    s20 = hn::MulAdd(a2, b0, s20);
    s21 = hn::MulAdd(a2, b1, s21);
    s22 = hn::MulAdd(a2, b2, s22);
  }
  const size_t width = u.size();
  products[f0 * width + g0] = hn::GetLane(hn::SumOfLanes(d, s00));
  products[f0 * width + g1] = hn::GetLane(hn::SumOfLanes(d, s01));
  products[f0 * width + g2] = hn::GetLane(hn::SumOfLanes(d, s02));
  products[f1 * width + g0] = hn::GetLane(hn::SumOfLanes(d, s10));
  products[f1 * width + g1] = hn::GetLane(hn::SumOfLanes(d, s11));
  products[f1 * width + g2] = hn::GetLane(hn::SumOfLanes(d, s12));
  products[f2 * width + g0] = hn::GetLane(hn::SumOfLanes(d, s20));
  products[f2 * width + g1] = hn::GetLane(hn::SumOfLanes(d, s21));
  products[f2 * width + g2] = hn::GetLane(hn::SumOfLanes(d, s22));
}

inline void CentredProducts(Selection x, absl::Span<const float> centres,
                            const Column& mass, absl::Span<Column> scratch,
                            absl::Span<float> products) {
  const hn::ScalableTag<float> d;
  Column root;
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    hn::StoreU(hn::Sqrt(hn::LoadU(d, &mass[row])), d, &root[row]);
  }
  for (size_t f = 0; f < x.size(); ++f) {
    const float* in = x[f];
    float* out = scratch[f].data();
    const auto centre = hn::Set(d, centres[f]);
    for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
      hn::StoreU(hn::Mul(hn::LoadU(d, &root[row]),
                         hn::Sub(hn::LoadU(d, in + row), centre)),
                 d, out + row);
    }
  }
  for (size_t f = 0; f < x.size(); f += 3) {
    for (size_t g = 0; g <= f; g += 3) {
      DotTile(scratch.first(x.size()), f, g, products.data());
    }
  }
}

inline void AddScaled(const Column& values, absl::Span<const uint32_t> picks,
                      absl::Span<const float> factors,
                      absl::Span<Column> table) {
  const hn::ScalableTag<float> d;
  const size_t n = hn::Lanes(d);
  for (size_t row = 0; row < kBlockRows; row += 4 * n) {
    const float* in = values.data() + row;
    const auto v0 = hn::LoadU(d, in), v1 = hn::LoadU(d, in + n);
    const auto v2 = hn::LoadU(d, in + 2 * n), v3 = hn::LoadU(d, in + 3 * n);
    for (size_t f = 0; f < picks.size(); ++f) {
      float* out = table[picks[f]].data() + row;
      const auto k = hn::Set(d, factors[f]);
      hn::StoreU(hn::MulAdd(k, v0, hn::LoadU(d, out)), d, out);
      hn::StoreU(hn::MulAdd(k, v1, hn::LoadU(d, out + n)), d, out + n);
      hn::StoreU(hn::MulAdd(k, v2, hn::LoadU(d, out + 2 * n)), d, out + 2 * n);
      hn::StoreU(hn::MulAdd(k, v3, hn::LoadU(d, out + 3 * n)), d, out + 3 * n);
    }
  }
}

inline Standing Compare(const Column& scores, float score) {
  const hn::ScalableTag<float> d;
  Standing standing;
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    const auto v = hn::LoadU(d, &scores[row]);
    standing.above += hn::CountTrue(d, hn::Gt(v, hn::Set(d, score)));
    standing.equal += hn::CountTrue(d, hn::Eq(v, hn::Set(d, score)));
  }
  return standing;
}

inline float WeighAbove(const Column& scores, const Column& weights,
                        float score) {
  const hn::ScalableTag<float> d;
  auto above = hn::Zero(d);
  auto reached = hn::Zero(d);
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    const auto v = hn::LoadU(d, &scores[row]);
    const auto weight = hn::LoadU(d, &weights[row]);
    above = hn::Add(above,
                    hn::IfThenElseZero(hn::Gt(v, hn::Set(d, score)), weight));
    reached = hn::Add(reached,
                      hn::IfThenElseZero(hn::Ge(v, hn::Set(d, score)), weight));
  }
  return hn::GetLane(hn::SumOfLanes(d, hn::Add(above, reached))) / 2;
}

inline const char* TargetName() { return hwy::TargetName(HWY_TARGET); }

}  // namespace citecast::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // CITECAST_CORE_KERNELS_LIKELIHOOD_INL_H_
