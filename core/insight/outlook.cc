#include "core/insight/outlook.h"

#include <algorithm>
#include <numeric>

#include "core/base/status_macros.h"
#include "core/base/top.h"
#include "core/ranking/forecast.h"

namespace citecast {

absl::StatusOr<ForecastReport> ListForecasts(const Engine& engine,
                                             const ForecastQuery& query) {
  return engine.Read(
      [&](const EngineState& state) -> absl::StatusOr<ForecastReport> {
        const Library& library = state.library;
        const Scene scene = state.scene();
        RETURN_IF_ERROR(query.filter.Check(library));
        const auto days = static_cast<double>(query.days);
        const Forecast forecast = ForecastCitations(scene, days);
        const double ahead = forecast.rate * days;
        const double before = std::accumulate(forecast.previous.begin(),
                                              forecast.previous.end(), 0.0);
        const auto row = [&](PaperIndex paper) {
          return ForecastReport::Paper{
              {},
              forecast.expected[paper],
              forecast.previous[paper],
              ahead > 0 ? forecast.expected[paper] / ahead : 0,
              forecast.previous[paper] / std::max(before, 1.0)};
        };

        Top<PaperIndex> top(query.top);
        for (PaperIndex paper = 0;
             paper < library.papers.size() && query.ids.empty(); ++paper) {
          const ForecastReport::Paper each = row(paper);
          const double score =
              each.expected_share - (query.rising ? each.previous_share : 0);
          if (score > 0 && query.filter.Passes(scene, paper)) top.Offer(score, paper);
        }
        std::vector<PaperIndex> papers = top.Take();
        for (const std::string& id : query.ids) {
          ASSIGN_OR_RETURN(papers.emplace_back(), library.Require("ids", id));
        }
        ForecastReport report{.rate = forecast.rate,
                              .version = {state.sequence, state.model.version}};
        for (const PaperIndex paper : papers) {
          report.papers.emplace_back(row(paper)).label =
              PaperLabel::Of(library, paper);
        }
        return report;
      });
}

}  // namespace citecast
