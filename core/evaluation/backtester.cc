#include "core/evaluation/backtester.h"

#include <algorithm>
#include <cmath>

namespace citecast {

Backtester::Backtester(const Scene& scene, absl::Time end)
    : start_(scene.library.timeline.today()),
      days_(std::min(180.0F, std::floor(DayOf(end) - start_))) {
  if (days_ < 1) return;
  forecast_ = ForecastCitations(scene, days_);
  actual_.resize(forecast_.expected.size());
}

void Backtester::Add(const Citing& citing) {
  if (citing.scene.library.timeline.today() > start_ + days_) return;
  for (const PaperIndex paper : citing.cited) {
    if (paper < actual_.size()) ++actual_[paper];
  }
}

Backtest Backtester::Finish() const {
  if (actual_.empty()) return {};
  Backtest result{.days = days_};
  for (size_t paper = 0; paper < actual_.size(); ++paper) {
    result.citations += static_cast<uint64_t>(actual_[paper]);
    result.error += std::pow(forecast_.expected[paper] - actual_[paper], 2);
    result.previous_count_error +=
        std::pow(forecast_.previous[paper] - actual_[paper], 2);
  }
  for (double* error : {&result.error, &result.previous_count_error}) {
    *error = std::sqrt(*error / static_cast<double>(actual_.size()));
  }
  return result;
}

}  // namespace citecast
