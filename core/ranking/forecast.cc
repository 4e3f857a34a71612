#include "core/ranking/forecast.h"

#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/ranking/scores.h"

namespace citecast {
namespace {

constexpr int kSteps = 4;
constexpr double kYearDays = 365;
constexpr size_t kCitersPerPart = 2048;
constexpr size_t kBlocksPerThread = 64;

absl::Duration Days(double days) { return absl::Hours(24 * days); }

// Calls visit(citer, cited) for each of their citations.
template <typename Visit>
void ForEachCitation(const CitationGraph& graph,
                     absl::Span<const PaperIndex> citers, Visit visit) {
  constexpr size_t kAhead = 8;
  for (size_t i = 0; i < citers.size(); ++i) {
    if (i + kAhead < citers.size())
      graph.PrefetchReferences(citers[i + kAhead]);
    for (const PaperIndex cited : graph.references(citers[i]))
      visit(citers[i], cited);
  }
}

// Some citations, and those of them to papers older than each step's middle.
struct Ages {
  void operator+=(const Ages& other) {
    citations += other.citations;
    for (int s = 0; s < kSteps; ++s) to_older[s] += other.to_older[s];
  }

  size_t citations = 0;
  std::array<size_t, kSteps> to_older{};
};

Ages CountAges(const CitationGraph& graph, absl::Span<const PaperIndex> citers,
               double step) {
  return ParallelSum(citers.size() / kCitersPerPart + 1, [&](size_t part) {
    // Listed first, so that many fetches of a day overlap.
    std::vector<std::pair<float, PaperIndex>> citations;
    ForEachCitation(graph,
                    citers.subspan(part * kCitersPerPart, kCitersPerPart),
                    [&](PaperIndex citer, PaperIndex cited) {
                      citations.emplace_back(graph.day(citer), cited);
                    });
    constexpr size_t kAhead = 32;
    Ages ages{citations.size()};
    for (size_t i = 0; i < citations.size(); ++i) {
      if (i + kAhead < citations.size())
        graph.PrefetchDay(citations[i + kAhead].second);
      const float age = citations[i].first - graph.day(citations[i].second);
      for (int s = 0; s < kSteps; ++s)
        ages.to_older[s] += age >= (s + 0.5) * step ? 1 : 0;
    }
    return ages;
  });
}

// A part of the days ahead.
struct Step {
  // The citations that each paper of a block expects in it.
  Column Expected(size_t block) const {
    Column expected = scores.block(block);
    const auto shift = static_cast<float>(scores.log_denominator());
    kernels::Exponentiate(shift, expected);
    const auto scale = static_cast<float>(
        citations * std::exp(shift - scores.log_denominator()));
    kernels::Transform(kernels::Curve::kLine, expected, 0, scale, expected);
    return expected;
  }

  Scores scores;
  double citations;  // Of the papers that are there today.
  double middle;     // A day.
  double days;
};

// Adds what a block's papers expect in these steps to their shared columns.
void AddExpected(absl::Span<const Step> steps, size_t block,
                 absl::Span<Column> shared) {
  const Step& last = steps.back();
  const double turnover =
      std::min(1.0, last.days / absl::FDivDuration(kRecentPeriod, Days(1)));
  // What is left of them in the middle of the last step, at each decay.
  std::array<Column, kDecayDays.size()> faded{};
  for (const Step& step : steps) {
    const Column more = step.Expected(block);
    // The statistics that grow with a paper's citers do so in proportion.
    Column growth;
    kernels::AddExpected(more, static_cast<float>(1 - turnover),
                         static_cast<float>(turnover * 180 / step.days),
                         shared[kInDegree], shared[kRecentInDegree], growth);
    for (const Link link : {kSecondInDegree, kSeller, kBroker})
      kernels::Multiply(shared[link], growth, shared[link]);
    for (uint32_t i = 0; i < faded.size(); ++i) {
      const auto left = static_cast<float>(
          std::exp((step.middle - last.middle) / kDecayDays[i]));
      kernels::AddScaled(more, {i}, {left}, absl::MakeSpan(faded));
    }
  }
  for (size_t i = 0; i < faded.size(); ++i) {
    kernels::AddDecayed(faded[i], static_cast<float>(last.middle),
                        kDecayDays[i], shared[kDecayedColumn + i]);
  }
}

}  // namespace

Forecast ForecastCitations(const Scene& scene, double days) {
  const Library& library = scene.library;
  const CitationGraph& graph = library.graph;
  const double step = days / kSteps;
  Forecast forecast;
  std::vector<PaperIndex> citers;
  Ages ages;
  tbb::parallel_invoke(
      [&] {
        citers = library.timeline.YoungerThan(Days(kYearDays));
        ages = CountAges(graph, citers, step);
      },
      [&] {
        forecast.expected.resize(graph.size());
        forecast.previous.resize(graph.size());
        ForEachCitation(graph, library.timeline.YoungerThan(Days(days)),
                        [&](PaperIndex /*citer*/, PaperIndex cited) {
                          ++forecast.previous[cited];
                        });
      });
  if (ages.citations == 0) return forecast;
  const auto citations = static_cast<double>(ages.citations);
  // A library younger than a year has had only so long.
  const bool is_young = citers.size() == graph.size();
  const double span =
      is_young ? std::max(1.0F, library.timeline.today() - graph.day(citers[0]))
               : kYearDays;
  forecast.rate = citations / span;

  // To replay the earlier steps on each block costs less than to keep a copy of
  // every profile.
  std::vector<Step> steps;
  const auto replay = [&](size_t block, absl::Span<Column> shared) {
    AddExpected(steps, block, shared);
  };
  const Advance advance = replay;
  Draft anyone = scene.Anyone();
  for (int s = 0; s < kSteps; ++s) {
    anyone.today = static_cast<float>(library.timeline.today() + s * step);
    // A library too young to show how old papers fare keeps at least this much.
    const double kept =
        std::max(static_cast<double>(ages.to_older[s]) / citations,
                 is_young ? span / (span + (s + 0.5) * step) : 0);
    steps.push_back(
        {Scorer(scene, anyone).ScoreAll(s == 0 ? nullptr : &advance),
         forecast.rate * step * kept, anyone.today + step / 2, step});
  }
  ParallelFor(steps[0].scores.blocks(), kBlocksPerThread, [&](size_t block) {
    const auto sums = absl::MakeSpan(forecast.expected)
                          .subspan(block * kBlockRows, kBlockRows);
    for (const Step& each : steps) {
      const Column expected = each.Expected(block);
      for (size_t row = 0; row < sums.size(); ++row) sums[row] += expected[row];
    }
  });
  return forecast;
}

}  // namespace citecast
