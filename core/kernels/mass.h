#ifndef CITECAST_CORE_KERNELS_MASS_H_
#define CITECAST_CORE_KERNELS_MASS_H_

#include <cmath>
#include <limits>
#include <utility>

#include "core/kernels/columns.h"
#include "core/kernels/kernels.h"

namespace citecast {

// A sum of exponentials, held as sum * exp(shift) so that it cannot overflow.
struct Mass {
  // Of a block's scores, whose largest is `top`. Unless none is at risk, leaves
  // each term, over exp(shift), in `scores`.
  static Mass Of(float top, Column& scores) {
    if (top == Mass().shift) return {};
    return {top, kernels::Exponentiate(top, scores)};
  }

  // Adds `other`. Returns the factors that put what was held on this scale, and
  // on the other's, on the new one.
  std::pair<double, double> Add(const Mass& other) {
    if (other.sum == 0) return {1, 0};
    if (sum == 0) {
      *this = other;
      return {0, 1};
    }
    const double gap = static_cast<double>(other.shift) - shift;
    const std::pair factors = gap > 0 ? std::pair(std::exp(-gap), 1.0)
                                      : std::pair(1.0, std::exp(gap));
    if (gap > 0) shift = other.shift;
    sum = sum * factors.first + other.sum * factors.second;
    return factors;
  }

  double Log() const { return shift + std::log(sum); }

  float shift = -std::numeric_limits<float>::infinity();
  double sum = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_KERNELS_MASS_H_
