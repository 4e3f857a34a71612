// The kernels that shape columns into features. Included once for each
// instruction set; kernels.h has the contracts.

#if defined(CITECAST_CORE_KERNELS_FEATURES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef CITECAST_CORE_KERNELS_FEATURES_INL_H_
#undef CITECAST_CORE_KERNELS_FEATURES_INL_H_
#else
#define CITECAST_CORE_KERNELS_FEATURES_INL_H_
#endif

#include "core/kernels/kernels.h"
#include "core/kernels/likelihood-inl.h"
#include "hwy/contrib/math/math-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace citecast::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <Curve curve>
HWY_INLINE void TransformBy(const Column& in, float origin, float scale,
                            Column& out) {
  const hn::ScalableTag<float> d;
  const auto zero = hn::Zero(d);
  const auto one = hn::Set(d, 1.0F);
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    auto v = hn::Mul(hn::Sub(hn::LoadU(d, &in[row]), hn::Set(d, origin)),
                     hn::Set(d, scale));
    if (curve == Curve::kStep) v = hn::IfThenElseZero(hn::Gt(v, zero), one);
    // The floor keeps products of these clear of slow subnormal numbers.
    const auto floor = hn::Set(d, -16.0F);
    if (curve == Curve::kDecay) v = BoundedExp(d, hn::Clamp(v, floor, zero));
    if (curve == Curve::kSoftplus)
      v = BoundedExp(d, hn::Min(v, hn::Set(d, 40.0F)));
    if (curve == Curve::kLog1p || curve == Curve::kSoftplus) {
      v = hn::Log(d, hn::Add(one, hn::Max(v, zero)));
    }
    hn::StoreU(v, d, &out[row]);
  }
}

inline void Transform(Curve curve, const Column& in, float origin, float scale,
                      Column& out) {
  switch (curve) {
    case Curve::kLine:
      return TransformBy<Curve::kLine>(in, origin, scale, out);
    case Curve::kStep:
      return TransformBy<Curve::kStep>(in, origin, scale, out);
    case Curve::kLog1p:
      return TransformBy<Curve::kLog1p>(in, origin, scale, out);
    case Curve::kDecay:
      return TransformBy<Curve::kDecay>(in, origin, scale, out);
    case Curve::kSoftplus:
      return TransformBy<Curve::kSoftplus>(in, origin, scale, out);
  }
}

inline void ScoreShares(absl::Span<const ShareColumn* const> x,
                        absl::Span<const float> weights, const Column& offsets,
                        Column& scores,
                        absl::Span<const ShareColumn* const> ahead) {
  const hn::ScalableTag<float> d;
  const hn::Rebind<uint16_t, decltype(d)> narrow;
  const hn::RebindToSigned<decltype(d)> wide;
  const size_t n = hn::Lanes(d);
  for (size_t row = 0; row < kBlockRows; row += 4 * n) {
    auto s0 = hn::LoadU(d, &offsets[row]);
    auto s1 = hn::LoadU(d, &offsets[row + n]);
    auto s2 = hn::LoadU(d, &offsets[row + 2 * n]);
    auto s3 = hn::LoadU(d, &offsets[row + 3 * n]);
    for (size_t f = 0; f < x.size(); ++f) {
      const uint16_t* in = x[f]->data() + row;
      if (f < ahead.size()) {
        __builtin_prefetch(ahead[f]->data() + row, 0, 2);
        __builtin_prefetch(ahead[f]->data() + row + 2 * n, 0, 2);
      }
      const auto w = hn::Set(d, weights[f]);
      s0 = hn::MulAdd(
          w, hn::ConvertTo(d, hn::PromoteTo(wide, hn::LoadU(narrow, in))), s0);
      s1 = hn::MulAdd(
          w, hn::ConvertTo(d, hn::PromoteTo(wide, hn::LoadU(narrow, in + n))),
          s1);
      s2 = hn::MulAdd(
          w,
          hn::ConvertTo(d, hn::PromoteTo(wide, hn::LoadU(narrow, in + 2 * n))),
          s2);
      s3 = hn::MulAdd(
          w,
          hn::ConvertTo(d, hn::PromoteTo(wide, hn::LoadU(narrow, in + 3 * n))),
          s3);
    }
    hn::StoreU(s0, d, &scores[row]);
    hn::StoreU(s1, d, &scores[row + n]);
    hn::StoreU(s2, d, &scores[row + 2 * n]);
    hn::StoreU(s3, d, &scores[row + 3 * n]);
  }
}

inline void Multiply(const Column& left, const Column& right, Column& out) {
  const hn::ScalableTag<float> d;
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    hn::StoreU(hn::Mul(hn::LoadU(d, &left[row]), hn::LoadU(d, &right[row])), d,
               &out[row]);
  }
}

inline void AddExpected(const Column& more, float kept, float weight,
                        Column& total, Column& recent, Column& growth) {
  const hn::ScalableTag<float> d;
  const auto zero = hn::Zero(d);
  const auto one = hn::Set(d, 1.0F);
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    const auto added = hn::LoadU(d, &more[row]);
    const auto all = hn::LoadU(d, &total[row]);
    hn::StoreU(hn::Add(one, hn::Div(added, hn::Add(one, all))), d,
               &growth[row]);
    const auto counts =
        hn::Or(hn::Gt(all, zero), hn::Ge(added, hn::Set(d, 0.5F)));
    hn::StoreU(hn::Add(all, hn::IfThenElseZero(counts, added)), d, &total[row]);
    const auto before = hn::LoadU(d, &recent[row]);
    const auto after = hn::MulAdd(before, hn::Set(d, kept),
                                  hn::Mul(added, hn::Set(d, weight)));
    hn::StoreU(hn::IfThenElse(hn::Gt(added, zero), after, before), d,
               &recent[row]);
  }
}

inline void AddDecayed(const Column& more, float day, float decay,
                       Column& counts) {
  const hn::ScalableTag<float> d;
  const auto today = hn::Set(d, day);
  for (size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
    const auto added = hn::LoadU(d, &more[row]);
    const auto before = hn::LoadU(d, &counts[row]);
    const auto count =
        BoundedExp(d, hn::Mul(hn::Sub(before, today), hn::Set(d, 1 / decay)));
    const auto after =
        hn::MulAdd(hn::Log(d, hn::Add(count, added)), hn::Set(d, decay), today);
    hn::StoreU(hn::IfThenElse(hn::Gt(added, hn::Zero(d)), after, before), d,
               &counts[row]);
  }
}

}  // namespace citecast::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // CITECAST_CORE_KERNELS_FEATURES_INL_H_
