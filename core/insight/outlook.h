// Lists from a forecast. proto/citecast/v1/ranking.proto gives the meaning of
// each field.

#ifndef CITECAST_CORE_INSIGHT_OUTLOOK_H_
#define CITECAST_CORE_INSIGHT_OUTLOOK_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/engine.h"
#include "core/insight/topics.h"
#include "core/ranking/row_filter.h"

namespace citecast {

struct ForecastQuery {
  size_t days = 180;
  size_t top = 10;
  bool rising = false;
  std::vector<std::string> ids;
  RowFilter filter;
};

struct ForecastReport {
  struct Paper {
    PaperLabel label;
    double expected = 0;
    uint32_t previous = 0;
    double expected_share = 0;
    double previous_share = 0;
  };

  std::vector<Paper> papers;
  double rate = 0;
  Version version;
};

absl::StatusOr<ForecastReport> ListForecasts(const Engine& engine,
                                             const ForecastQuery& query);

}  // namespace citecast

#endif  // CITECAST_CORE_INSIGHT_OUTLOOK_H_
