#ifndef CITECAST_CLIENT_CLI_TIME_PLOT_H_
#define CITECAST_CLIENT_CLI_TIME_PLOT_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace citecast {

struct Series {
  struct Point {
    absl::Time time;
    double value;  // From 0 to 1.
  };

  std::string name;  // Any text.
  std::vector<Point> points;
};

// An SVG document with a line for each series, and a legend below.
std::string TimePlot(absl::string_view title, const std::vector<Series>& lines);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_TIME_PLOT_H_
