// The model that simulated libraries are drawn from. Citer i picks paper j,
// among the earlier papers that it has not picked yet, in proportion to
//
//   exp(kDegreeCoefficient * log(1 + in_degree_j) + kAgeCoefficient * age_j
//       + kTopicCoefficient * theta_i . omega_j + appeal_j)
//
// where theta_i is the citer's topics, and omega_j is j's, after any drift.

#ifndef CITECAST_CORE_SIMULATION_PLANTED_H_
#define CITECAST_CORE_SIMULATION_PLANTED_H_

#include <cstdint>
#include <optional>

namespace citecast::simulation {

inline constexpr double kDegreeCoefficient = 0.75;
inline constexpr double kAgeCoefficient = -0.45;  // For each year.
inline constexpr double kTopicCoefficient = 16;   // The same for every topic.
// Appeal is normal with mean 0. It is what makes the tail heavy: with ageing,
// preference for cited papers alone does not.
inline constexpr double kAppealDeviation = 0.6;

// A library of any size spans this many years, of 365.25 days.
inline constexpr double kYears = 20;
inline constexpr double kSecondsPerYear = 365.25 * 86'400;

// A paper's largest topic proportion moves to a topic that it did not have. A
// paper drifts at most once, and its text stays as it was.
struct Drift {
  uint32_t paper = 0;  // Its position in the library, from 0.
  uint32_t from_topic = 0;
  uint32_t to_topic = 0;
};

// What the model knows at a paper's arrival, and the paper does not show.
struct HiddenFacts {
  double appeal = 0;
  // Of an earlier paper. It took effect before this one chose its references.
  std::optional<Drift> drift;
};

}  // namespace citecast::simulation

#endif  // CITECAST_CORE_SIMULATION_PLANTED_H_
