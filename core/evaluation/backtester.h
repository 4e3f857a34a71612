#ifndef CITECAST_CORE_EVALUATION_BACKTESTER_H_
#define CITECAST_CORE_EVALUATION_BACKTESTER_H_

#include <vector>

#include "absl/time/time.h"
#include "core/evaluation/evaluate.h"
#include "core/learning/scene.h"
#include "core/ranking/forecast.h"
#include "core/ranking/scorecard.h"

namespace citecast {

// Forecasts the next 180 days, or as many as there are until `end`, and counts
// the citations that then come.
class Backtester {
 public:
  Backtester(const Scene& scene, absl::Time end);

  void Add(const Citing& citing);
  Backtest Finish() const;

 private:
  const float start_;
  const double days_;
  Forecast forecast_;
  std::vector<double> actual_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_EVALUATION_BACKTESTER_H_
