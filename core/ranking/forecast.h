#ifndef CITECAST_CORE_RANKING_FORECAST_H_
#define CITECAST_CORE_RANKING_FORECAST_H_

#include <cstdint>
#include <vector>

#include "core/learning/scene.h"

namespace citecast {

struct Forecast {
  // By paper: the citations expected over the days ahead, and those that came
  // over as many days before.
  std::vector<float> expected;
  std::vector<uint32_t> previous;
  // The library's citations a day, over the last year.
  double rate = 0;
};

// The model gives shares, not rates. A paper expects the library's rate times
// its share from anyone, as it ages, gathers the citations that it expects, and
// gives way to new papers as the last year's papers did. `days` is positive.
Forecast ForecastCitations(const Scene& scene, double days);

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_FORECAST_H_
