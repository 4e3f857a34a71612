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
        const auto before = static_cast<double>(std::accumulate(
            forecast.previous.begin(), forecast.previous.end(), uint64_t{0}));
        const auto expected_share = [&](PaperIndex paper) {
          return ahead > 0 ? forecast.expected[paper] / ahead : 0;
        };
        const auto previous_share = [&](PaperIndex paper) {
          return forecast.previous[paper] / std::max(before, 1.0);
        };

        Top<PaperIndex> top(query.top);
        for (PaperIndex paper = 0;
             paper < library.papers.size() && query.ids.empty(); ++paper) {
          if (expected_share(paper) <= top.bar()) continue;
          const double score = expected_share(paper) -
                               (query.rising ? previous_share(paper) : 0);
          if (score > std::max(top.bar(), 0.0) &&
              query.filter.Passes(scene, paper))
            top.Offer(score, paper);
        }
        std::vector<PaperIndex> papers = top.Take();
        for (const std::string& id : query.ids) {
          ASSIGN_OR_RETURN(papers.emplace_back(), library.Require("ids", id));
        }
        ForecastReport report{.rate = forecast.rate,
                              .version = {state.sequence, state.model.version}};
        for (const PaperIndex paper : papers) {
          report.papers.push_back(
              {PaperLabel::Of(library, paper), forecast.expected[paper],
               forecast.previous[paper], expected_share(paper),
               previous_share(paper)});
        }
        return report;
      });
}

}  // namespace citecast
