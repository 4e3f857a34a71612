#ifndef CITECAST_CORE_RANKING_EXPLAIN_H_
#define CITECAST_CORE_RANKING_EXPLAIN_H_

#include <vector>

#include "absl/types/span.h"
#include "core/ranking/query.h"
#include "core/ranking/scores.h"

namespace citecast {

// For each paper, its score split by feature family, largest part first, with
// facts that a person can check. `scorer` is the draft's.
std::vector<std::vector<Reason>> Explain(const Scene& scene, const Draft& draft,
                                         Scorer& scorer,
                                         absl::Span<const PaperIndex> papers);

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_EXPLAIN_H_
