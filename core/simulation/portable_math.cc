#include "core/simulation/portable_math.h"

#include <cmath>
#include <numbers>

namespace citecast::simulation {

double PortableExp(double x) {
  const double twos = std::floor(x / std::numbers::ln2 + 0.5);
  const double rest = x - twos * std::numbers::ln2;
  double series = 1;
  for (int n = 12; n > 0; --n) series = 1 + series * (rest / n);
  return std::ldexp(series, static_cast<int>(twos));
}

double PortableLog(double x) {
  int twos = 0;
  const double rest = std::frexp(x, &twos) * std::numbers::sqrt2;
  // log(rest) = 2 atanh(z), and |z| < 0.18.
  const double z = (rest - 1) / (rest + 1);
  double series = 0;
  for (int n = 17; n > 0; n -= 2) series = 1.0 / n + series * (z * z);
  return 2 * z * series + (twos - 0.5) * std::numbers::ln2;
}

}  // namespace citecast::simulation
