#ifndef CITECAST_CORE_RANKING_RANK_H_
#define CITECAST_CORE_RANKING_RANK_H_

#include "absl/status/statusor.h"
#include "core/learning/scene.h"
#include "core/ranking/query.h"

namespace citecast {

// Answers a query, leaving the sequence number to the caller. An error names
// the field at fault.
absl::StatusOr<Ranking> Rank(const Scene& scene, const Query& query);

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_RANK_H_
