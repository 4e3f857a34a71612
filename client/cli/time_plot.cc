#include "client/cli/time_plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "client/cli/terminal.h"

namespace citecast {
namespace {

constexpr double kWidth = 800;
constexpr double kLeft = 60;
constexpr double kRight = 750;
constexpr double kTop = 50;
constexpr double kBottom = 350;
constexpr double kLegendTop = 400;
constexpr double kLegendRow = 20;
constexpr int kSteps = 5;
// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array kColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                 "#e69f00", "#56b4e9", "#000000", "#999999"};

std::string Text(double x, double y, const char* anchor,
                 absl::string_view text) {
  // XML has no way to spell U+FFFE or U+FFFF.
  return absl::StrFormat(
      "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", x, y, anchor,
      absl::StrReplaceAll(Printable(text), {{"&", "&amp;"},
                                            {"<", "&lt;"},
                                            {">", "&gt;"},
                                            {"\xef\xbf\xbe", "\\ufffe"},
                                            {"\xef\xbf\xbf", "\\uffff"}}));
}

// Round caps make a lone point visible, if it is given twice.
std::string Stroke(absl::string_view points, const char* colour, int width) {
  return absl::StrFormat(
      "<polyline points='%s' fill='none' stroke='%s' stroke-width='%d' "
      "stroke-linecap='round' stroke-linejoin='round'/>\n",
      points, colour, width);
}

std::string At(double x, double y) {
  return absl::StrFormat("%.1f,%.1f ", x, y);
}

struct Axes {
  explicit Axes(const std::vector<Series>& lines) {
    for (const Series& line : lines) {
      for (const auto& [time, value] : line.points) {
        first = std::min(first, time);
        last = std::max(last, time);
        top = std::max(top, std::ceil(value * 20) / 20);
      }
    }
    last = std::max(last, first + absl::Hours(24));
  }

  std::string Place(const Series::Point& point) const {
    return At(std::lerp(kLeft, kRight,
                        absl::FDivDuration(point.time - first, last - first)),
              std::lerp(kBottom, kTop, point.value / top));
  }

  std::string Draw() const {
    if (first == absl::InfiniteFuture()) {
      return Text(kWidth / 2, kBottom / 2, "middle", "Nothing to plot.");
    }
    std::string svg;
    for (int step = 0; step <= kSteps; ++step) {
      const double part = static_cast<double>(step) / kSteps;
      const double x = std::lerp(kLeft, kRight, part);
      const double y = std::lerp(kBottom, kTop, part);
      absl::StrAppend(
          &svg, Stroke(At(kLeft, y) + At(kRight, y), "#dddddd", 1),
          Stroke(At(x, kBottom) + At(x, kBottom + 5), "#999999", 1),
          Text(kLeft - 8, y + 4, "end", absl::StrFormat("%.2f", part * top)),
          Text(x, kBottom + 20, "middle",
               absl::FormatTime("%Y-%m-%d", first + (last - first) * part,
                                absl::UTCTimeZone())));
    }
    return svg;
  }

  absl::Time first = absl::InfiniteFuture();
  absl::Time last = absl::InfinitePast();
  double top = 0.05;
};

}  // namespace

std::string TimePlot(absl::string_view title,
                     const std::vector<Series>& lines) {
  const Axes axes(lines);
  std::string body = Text(kLeft, kTop / 2, "start", title) + axes.Draw();
  double y = kLegendTop;
  for (size_t i = 0; i < lines.size(); ++i, y += kLegendRow) {
    const Series& line = lines[i];
    const char* colour = kColours.at(i % kColours.size());
    std::string points;
    for (const Series::Point& point : line.points) points += axes.Place(point);
    const bool lone = line.points.size() == 1;
    absl::StrAppend(
        &body,
        lone ? Stroke(points + points, colour, 6) : Stroke(points, colour, 2),
        Stroke(At(kLeft, y - 4) + At(kLeft + 20, y - 4), colour, 3),
        Text(kLeft + 28, y, "start", line.name));
  }
  return absl::StrFormat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='%g' height='%g' "
      "font-family='sans-serif' font-size='13'>\n"
      "<rect width='100%%' height='100%%' fill='white'/>\n%s</svg>\n",
      kWidth, y, body);
}

}  // namespace citecast
