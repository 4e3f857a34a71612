#ifndef CITECAST_CORE_SIMULATION_RANDOM_H_
#define CITECAST_CORE_SIMULATION_RANDOM_H_

#include <cstddef>
#include <cstdint>
#include <random>

#include "absl/numeric/int128.h"
#include "absl/types/span.h"

namespace citecast::simulation {

// Each part of the simulator has its own stream, so that a change to the text,
// say, leaves the citations as they were.
enum class Stream : uint32_t {
  kPapers,
  kTopics,
  kCitations,
  kVocabulary,
  kText,
  kAuthors,
};

// Draws that are the same on every machine. The C++ standard fixes what its
// engines give, but not its distributions.
class Random {
 public:
  Random(uint64_t seed, Stream stream);

  // In [0, 1).
  double Uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
  bool Chance(double probability) { return Uniform() < probability; }
  // In [0, limit).
  uint64_t Below(uint64_t limit) {
    return absl::Uint128High64(absl::uint128(engine_()) * limit);
  }
  // In [low, high].
  uint32_t Between(uint32_t low, uint32_t high) {
    return low + static_cast<uint32_t>(Below(high - low + 1));
  }
  // An index, in proportion to the weights whose running sums are given. The
  // last sum must be positive.
  size_t Weighted(absl::Span<const double> running_sums);
  double Normal();
  // A log-normal number with this mean, whose log has this standard deviation,
  // rounded at random so that the mean is kept.
  uint64_t SkewedCount(double mean, double log_deviation);

 private:
  std::mt19937_64 engine_;
};

}  // namespace citecast::simulation

#endif  // CITECAST_CORE_SIMULATION_RANDOM_H_
