#ifndef CITECAST_CORE_RANKING_RANK_H_
#define CITECAST_CORE_RANKING_RANK_H_

#include "absl/status/statusor.h"
#include "core/features/paper_features.h"
#include "core/graph/library.h"
#include "core/learning/model.h"
#include "core/ranking/query.h"

namespace citecast {

// Answers a query, leaving the sequence number to the caller. An error names
// the field at fault.
absl::StatusOr<Ranking> Rank(const Library& library,
                             const PaperFeatures& features, const Model& model,
                             const Query& query);

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_RANK_H_
