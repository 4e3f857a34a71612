// Reports on named papers. proto/citecast/v1/insight.proto gives the meaning of
// each field.

#ifndef CITECAST_CORE_INSIGHT_PAPERS_H_
#define CITECAST_CORE_INSIGHT_PAPERS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/engine/engine.h"
#include "core/graph/periods.h"

namespace citecast {

struct CitationCounts {
  Periods periods;
  std::vector<uint32_t> citations;  // By period.
};
absl::StatusOr<CitationCounts> CountCitations(const Engine& engine,
                                              absl::string_view id);

// What a bibliography says of each paper: its ids, date, title and authors.
absl::StatusOr<std::vector<PaperEvent>> GetBibliography(
    const Engine& engine, const std::vector<std::string>& ids);

}  // namespace citecast

#endif  // CITECAST_CORE_INSIGHT_PAPERS_H_
