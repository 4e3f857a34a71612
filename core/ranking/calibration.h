#ifndef CITECAST_CORE_RANKING_CALIBRATION_H_
#define CITECAST_CORE_RANKING_CALIBRATION_H_

#include <array>
#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "core/ranking/scores.h"

namespace citecast {

// Whether papers given a probability are cited that often.
class Calibration {
 public:
  void Add(const Scores& scores, absl::Span<const PaperIndex> cited);

  // Observed over predicted citations in each tenth of the predicted mass, from
  // the least likely papers to the most. Empty before the first Add().
  std::vector<double> Deciles() const;

 private:
  // By log probability, from 0 down.
  static constexpr size_t kBins = 1000;
  static constexpr double kBinsPerUnit = 40;

  static size_t BinOf(double log_probability);

  std::array<double, kBins> predicted_{};
  std::array<double, kBins> observed_{};
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_CALIBRATION_H_
