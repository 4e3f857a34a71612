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
  std::vector<double> ratios(kParts);
  // A bin that straddles tenths, as one of tied papers can, is shared by them.
  double below = 0;
  for (size_t bin = kBins; bin-- > 0;) {
    const double width = kParts * predicted_[bin] / total;
    double left = observed_[bin];
    size_t part = std::min(kParts - 1, static_cast<size_t>(below));
    for (; part + 1 < kParts && static_cast<double>(part + 1) < below + width;
         ++part) {
      const double inside = static_cast<double>(part + 1) -
                            std::max(below, static_cast<double>(part));
      ratios[part] += observed_[bin] * inside / width;
      left -= observed_[bin] * inside / width;
    }
    ratios[part] += left;
    below += width;
  }
  for (double& ratio : ratios) ratio *= kParts / total;
  return ratios;
}

}  // namespace citecast
