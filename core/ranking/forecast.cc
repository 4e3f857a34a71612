#include "core/ranking/forecast.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/ranking/scores.h"

namespace citecast {
namespace {

constexpr int kSteps = 4;
constexpr double kYearDays = 365;

absl::Duration Days(double days) { return absl::Hours(24 * days); }

// Adds the citations that each paper expects in a step around `day`.
void AddExpected(const std::vector<float>& citations, double day, double step,
                 std::vector<Profile>& profiles) {
  const double turnover =
      std::min(1.0, step / absl::FDivDuration(kRecentPeriod, Days(1)));
  for (PaperIndex paper = 0; paper < citations.size(); ++paper) {
    const float more = citations[paper];
    if (more == 0) continue;
    // The statistics that grow with a paper's citers do so in proportion.
    const float growth = 1 + more / (1 + profiles[paper][kInDegree]);
    for (const Link link : {kSecondInDegree, kSeller, kBroker})
      profiles[paper][link] *= growth;
    // Under half a citation is more likely none, and must not count as ever
    // cited.
    if (profiles[paper][kInDegree] > 0 || more >= 0.5F)
      profiles[paper][kInDegree] += more;
    float& recent = profiles[paper][kRecentInDegree];
    recent = static_cast<float>(recent * (1 - turnover) +
                                more * turnover * 180 / step);
    for (size_t i = 0; i < kDecayDays.size(); ++i) {
      float& count = profiles[paper][kDecayedColumn + i];
      count = static_cast<float>(
          day + kDecayDays[i] *
                    std::log(more + std::exp((count - day) / kDecayDays[i])));
    }
  }
}

}  // namespace

Forecast ForecastCitations(const Scene& scene, double days) {
  const Library& library = scene.library;
  const CitationGraph& graph = library.graph;
  Forecast forecast{std::vector<float>(graph.size()),
                    std::vector<uint32_t>(graph.size())};
  for (const PaperIndex citer : library.timeline.YoungerThan(Days(days))) {
    for (const PaperIndex cited : graph.references(citer))
      ++forecast.previous[cited];
  }

  // Of the last year's citations, those of papers older than each step's
  // middle.
  const double step = days / kSteps;
  std::array<double, kSteps> to_older{};
  double citations = 0;
  const std::vector<PaperIndex> citers =
      library.timeline.YoungerThan(Days(kYearDays));
  for (const PaperIndex citer : citers) {
    for (const PaperIndex cited : graph.references(citer)) {
      ++citations;
      for (int s = 0; s < kSteps; ++s)
        to_older[s] +=
            graph.day(citer) - graph.day(cited) >= (s + 0.5) * step ? 1 : 0;
    }
  }
  if (citations == 0) return forecast;
  // A library younger than a year has had only so long.
  const bool is_young = citers.size() == graph.size();
  const double span =
      is_young ? std::max(1.0F, library.timeline.today() - graph.day(citers[0]))
               : kYearDays;
  forecast.rate = citations / span;

  std::vector<Profile> profiles = scene.features.profiles;
  Draft anyone = scene.Anyone();
  std::vector<float> in_step(graph.size());
  for (int s = 0; s < kSteps; ++s) {
    anyone.today = static_cast<float>(library.timeline.today() + s * step);
    const Scores scores = Scorer(scene, anyone).ScoreAll(&profiles);
    // A library too young to show how old papers fare keeps at least this much.
    const double kept = is_young ? std::max(to_older[s] / citations,
                                            span / (span + (s + 0.5) * step))
                                 : to_older[s] / citations;
    for (PaperIndex paper = 0; paper < graph.size(); ++paper) {
      in_step[paper] = static_cast<float>(
          forecast.rate * step * kept * std::exp(scores.LogProbability(paper)));
      forecast.expected[paper] += in_step[paper];
    }
    // The `paper` model has no age, and its raw counts would run away.
    if (scene.settings.extended())
      AddExpected(in_step, anyone.today + step / 2, step, profiles);
  }
  return forecast;
}

}  // namespace citecast
