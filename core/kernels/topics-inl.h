// The kernels of the topic model, with one topic in each lane. Included once
// for each instruction set; kernels.h has the contracts.

#if defined(CITECAST_CORE_KERNELS_TOPICS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef CITECAST_CORE_KERNELS_TOPICS_INL_H_
#undef CITECAST_CORE_KERNELS_TOPICS_INL_H_
#else
#define CITECAST_CORE_KERNELS_TOPICS_INL_H_
#endif

#include "core/kernels/kernels.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace citecast::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline void Attribute(const WordRows& words, absl::Span<const float> weights,
                      absl::Span<float> ratios, absl::Span<float> counts) {
  const hn::CappedTag<float, kTopicLanes> d;
  const size_t n = hn::Lanes(d);
  const size_t width = weights.size();
  const auto row = [&](size_t w) {
    return words.table + words.rows[w] * width;
  };
  for (size_t w = 0; w < words.rows.size(); ++w) {
    const float* in = row(w);
    auto sum = hn::Zero(d);
    for (size_t k = 0; k < width; k += n) {
      sum = hn::MulAdd(hn::LoadU(d, in + k), hn::LoadU(d, &weights[k]), sum);
    }
    ratios[w] = words.counts[w] / hn::GetLane(hn::SumOfLanes(d, sum));
  }
  for (size_t k = 0; k < width; k += n) {
    auto even = hn::Zero(d);
    auto odd = hn::Zero(d);
    size_t w = 0;
    for (; w + 1 < words.rows.size(); w += 2) {
      even = hn::MulAdd(hn::Set(d, ratios[w]), hn::LoadU(d, row(w) + k), even);
      odd = hn::MulAdd(hn::Set(d, ratios[w + 1]), hn::LoadU(d, row(w + 1) + k),
                       odd);
    }
    if (w < words.rows.size()) {
      even = hn::MulAdd(hn::Set(d, ratios[w]), hn::LoadU(d, row(w) + k), even);
    }
    hn::StoreU(hn::Mul(hn::Add(even, odd), hn::LoadU(d, &weights[k])), d,
               &counts[k]);
  }
}

inline void AddAttributed(const WordRows& words,
                          absl::Span<const float> weights,
                          absl::Span<const float> ratios, float* sums) {
  const hn::CappedTag<float, kTopicLanes> d;
  const size_t width = weights.size();
  for (size_t w = 0; w < words.rows.size(); ++w) {
    const size_t start = words.rows[w] * width;
    const auto ratio = hn::Set(d, ratios[w]);
    for (size_t k = 0; k < width; k += hn::Lanes(d)) {
      const auto joint = hn::Mul(hn::LoadU(d, words.table + start + k),
                                 hn::LoadU(d, &weights[k]));
      hn::StoreU(hn::MulAdd(ratio, joint, hn::LoadU(d, sums + start + k)), d,
                 sums + start + k);
    }
  }
}

}  // namespace citecast::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // CITECAST_CORE_KERNELS_TOPICS_INL_H_
