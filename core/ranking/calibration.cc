#include "core/ranking/calibration.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace citecast {

size_t Calibration::BinOf(double log_probability) {
  return static_cast<size_t>(
      std::clamp<double>(-log_probability * kBinsPerUnit, 0, kBins - 1));
}

void Calibration::Add(const Scores& scores,
                      absl::Span<const PaperIndex> cited) {
  for (PaperIndex paper = 0; paper < scores.blocks() * kBlockRows; ++paper) {
    const auto log = static_cast<float>(scores.LogProbability(paper));
    predicted_[BinOf(log)] += static_cast<double>(cited.size()) * std::exp(log);
  }
  for (const PaperIndex paper : cited)
    ++observed_[BinOf(static_cast<float>(scores.LogProbability(paper)))];
}

std::vector<double> Calibration::Deciles() const {
  constexpr size_t kParts = 10;
  const double total = std::reduce(predicted_.begin(), predicted_.end());
  if (total == 0) return {};
  std::array<double, kParts> predicted{};
  std::vector<double> ratios(kParts);
  double below = 0;
  for (size_t bin = kBins; bin-- > 0; below += predicted_[bin]) {
    const size_t part = std::min(
        kParts - 1,
        static_cast<size_t>(kParts * (below + predicted_[bin] / 2) / total));
    predicted[part] += predicted_[bin];
    ratios[part] += observed_[bin];
  }
  // One bin of tied papers can hold several tenths, which then share its ratio.
  for (size_t part = 0; part < kParts; ++part) {
    ratios[part] = predicted[part] > 0 ? ratios[part] / predicted[part]
                   : part > 0          ? ratios[part - 1]
                                       : 1;
  }
  return ratios;
}

}  // namespace citecast
