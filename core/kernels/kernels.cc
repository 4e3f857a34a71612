#include "core/kernels/kernels.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/kernels.cc"
#include "hwy/foreach_target.h"
// Must come after foreach_target.h.
#include "core/kernels/features-inl.h"
#include "core/kernels/likelihood-inl.h"
#include "core/kernels/simplex-inl.h"
#include "core/kernels/topics-inl.h"
#include "hwy/contrib/sort/vqsort.h"
#include "hwy/highway.h"

#if HWY_ONCE

namespace citecast::kernels {

HWY_EXPORT(Score);
HWY_EXPORT(ScoreShares);
HWY_EXPORT(Exponentiate);
HWY_EXPORT(CentredSums);
HWY_EXPORT(CentredProducts);
HWY_EXPORT(AddScaled);
HWY_EXPORT(Compare);
HWY_EXPORT(WeighAbove);
HWY_EXPORT(Transform);
HWY_EXPORT(Multiply);
HWY_EXPORT(AddExpected);
HWY_EXPORT(AddDecayed);
HWY_EXPORT(ProjectOntoSimplex);
HWY_EXPORT(Descend);
HWY_EXPORT(Attribute);
HWY_EXPORT(AddAttributed);
HWY_EXPORT(TargetName);

float Score(Selection x, absl::Span<const float> weights, const Column& offsets,
            Column& scores) {
  return HWY_DYNAMIC_DISPATCH(Score)(x, weights, offsets, scores);
}

void ScoreShares(absl::Span<const ShareColumn* const> x,
                 absl::Span<const float> weights, const Column& offsets,
                 Column& scores, absl::Span<const ShareColumn* const> ahead) {
  HWY_DYNAMIC_DISPATCH(ScoreShares)(x, weights, offsets, scores, ahead);
}

float Exponentiate(float shift, Column& values) {
  return HWY_DYNAMIC_DISPATCH(Exponentiate)(shift, values);
}

void CentredSums(Selection x, absl::Span<const float> centres,
                 const Column& mass, absl::Span<float> sums) {
  HWY_DYNAMIC_DISPATCH(CentredSums)(x, centres, mass, sums);
}

void CentredProducts(Selection x, absl::Span<const float> centres,
                     const Column& mass, absl::Span<Column> scratch,
                     absl::Span<float> products) {
  HWY_DYNAMIC_DISPATCH(CentredProducts)(x, centres, mass, scratch, products);
}

void AddScaled(const Column& values, absl::Span<const uint32_t> picks,
               absl::Span<const float> factors, absl::Span<Column> table) {
  HWY_DYNAMIC_DISPATCH(AddScaled)(values, picks, factors, table);
}

Standing Compare(const Column& scores, float score) {
  return HWY_DYNAMIC_DISPATCH(Compare)(scores, score);
}

float WeighAbove(const Column& scores, const Column& weights, float score) {
  return HWY_DYNAMIC_DISPATCH(WeighAbove)(scores, weights, score);
}

void Transform(Curve curve, const Column& in, float origin, float scale,
               Column& out) {
  HWY_DYNAMIC_DISPATCH(Transform)(curve, in, origin, scale, out);
}

void Multiply(const Column& left, const Column& right, Column& out) {
  HWY_DYNAMIC_DISPATCH(Multiply)(left, right, out);
}

void AddExpected(const Column& more, float kept, float weight, Column& total,
                 Column& recent, Column& growth) {
  HWY_DYNAMIC_DISPATCH(AddExpected)(more, kept, weight, total, recent, growth);
}

void AddDecayed(const Column& more, float day, float decay, Column& counts) {
  HWY_DYNAMIC_DISPATCH(AddDecayed)(more, day, decay, counts);
}

void ProjectOntoSimplex(absl::Span<Column> block) {
  HWY_DYNAMIC_DISPATCH(ProjectOntoSimplex)(block);
}

float Descend(const SimplexDescent& step) {
  return HWY_DYNAMIC_DISPATCH(Descend)(step);
}

void Attribute(const WordRows& words, absl::Span<const float> weights,
               absl::Span<float> ratios, absl::Span<float> counts) {
  HWY_DYNAMIC_DISPATCH(Attribute)(words, weights, ratios, counts);
}

void AddAttributed(const WordRows& words, absl::Span<const float> weights,
                   absl::Span<const float> ratios, float* sums) {
  HWY_DYNAMIC_DISPATCH(AddAttributed)(words, weights, ratios, sums);
}

void SortDescending(absl::Span<uint64_t> keys) {
  thread_local const hwy::Sorter kSorter;
  if (keys.size() > 1) kSorter(keys.data(), keys.size(), hwy::SortDescending());
}

const char* TargetName() { return HWY_DYNAMIC_DISPATCH(TargetName)(); }

const char* CommonTargetName() {
  const int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  for (const int64_t common : {HWY_AVX2, HWY_NEON}) {
    if ((usable & common) != 0) return hwy::TargetName(common);
  }
  return TargetName();
}

bool UseTarget(absl::string_view name) {
  hwy::DisableTargets(0);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name != hwy::TargetName(target)) continue;
    hwy::DisableTargets(~target);
    return true;
  }
  return false;
}

}  // namespace citecast::kernels

#endif  // HWY_ONCE
