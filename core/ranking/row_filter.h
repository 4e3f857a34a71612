#ifndef CITECAST_CORE_RANKING_ROW_FILTER_H_
#define CITECAST_CORE_RANKING_ROW_FILTER_H_

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "core/graph/citation_graph.h"

namespace citecast {

struct Library;
struct Scene;

// Chooses the papers that a list may show, and changes no figure.
struct RowFilter {
  // An error names the field at fault.
  absl::Status Check(const Library& library) const;
  // The filter must have passed its check.
  bool Passes(const Scene& scene, PaperIndex paper) const;

  std::optional<absl::Time> since;
  std::optional<absl::Time> before;
  std::optional<uint32_t> topic;  // The paper's largest, after drift.
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_ROW_FILTER_H_
