#include "core/insight/papers.h"

#include "core/base/status_macros.h"
#include "core/engine/paper_reports.h"

namespace citecast {

absl::StatusOr<CitationCounts> CountCitations(const Engine& engine,
                                              absl::string_view id) {
  return engine.Read(
      [&](const EngineState& state) -> absl::StatusOr<CitationCounts> {
        const Library& library = state.library;
        ASSIGN_OR_RETURN(const PaperIndex paper, library.Require("id", id));
        CitationCounts counts{
            Periods::Since(library, library.timeline.date(paper))};
        counts.citations.resize(counts.periods.starts.size());
        for (const PaperIndex citer : library.graph.citers(paper))
          ++counts.citations[counts.periods.Of(library, citer).value_or(0)];
        return counts;
      });
}

absl::StatusOr<std::vector<PaperEvent>> GetBibliography(
    const Engine& engine, const std::vector<std::string>& ids) {
  return engine.Read(
      [&](const EngineState& state) -> absl::StatusOr<std::vector<PaperEvent>> {
        const Library& library = state.library;
        std::vector<PaperEvent> papers;
        for (const std::string& id : ids) {
          ASSIGN_OR_RETURN(const PaperIndex paper, library.Require("ids", id));
          papers.push_back(HeadingOf(library, paper));
        }
        return papers;
      });
}

}  // namespace citecast
