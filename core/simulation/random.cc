#include "core/simulation/random.h"

#include <cmath>

#include "core/simulation/portable_math.h"

namespace citecast::simulation {

Random::Random(uint64_t seed, Stream stream) {
  std::seed_seq sequence = {static_cast<uint32_t>(seed),
                            static_cast<uint32_t>(seed >> 32),
                            static_cast<uint32_t>(stream)};
  engine_.seed(sequence);
}

size_t Random::Weighted(absl::Span<const double> running_sums) {
  const double point = Uniform() * running_sums.back();
  // std::upper_bound without branches, which random points would mispredict.
  size_t first = 0;
  for (size_t count = running_sums.size(); count > 1; count -= count / 2) {
    first += running_sums[first + count / 2 - 1] <= point ? count / 2 : 0;
  }
  return first;
}

// Marsaglia's polar method.
double Random::Normal() {
  while (true) {
    const double x = 2 * Uniform() - 1;
    const double y = 2 * Uniform() - 1;
    const double square = x * x + y * y;
    if (square > 0 && square < 1) {
      return x * std::sqrt(-2 * PortableLog(square) / square);
    }
  }
}

uint64_t Random::SkewedCount(double mean, double log_deviation) {
  const double value =
      mean * PortableExp(log_deviation * (Normal() - log_deviation / 2));
  return static_cast<uint64_t>(value + Uniform());
}

}  // namespace citecast::simulation
