#ifndef CITECAST_CORE_LEARNING_JUDGE_H_
#define CITECAST_CORE_LEARNING_JUDGE_H_

#include <cstddef>
#include <vector>

#include "absl/types/span.h"
#include "core/kernels/columns.h"
#include "core/learning/accuracy.h"
#include "core/learning/risk_sets.h"

namespace citecast {

// For each observation, the log of the chance of each paper that it cites.
std::vector<std::vector<double>> LogChances(const RiskSets& risk_sets,
                                            const Columns& topics,
                                            absl::Span<const double> beta);

// How well `beta` foresees the observations from `first` on. Over sampled risk
// sets, the ranks and denominators are estimates.
Accuracy Judge(const RiskSets& risk_sets, const Columns& topics,
               absl::Span<const double> beta, size_t first);

// The same for chances in proportion to 1 + a paper's recent citations.
// `is_logged` says whether that feature is already the log of that.
Accuracy JudgePopularity(const RiskSets& risk_sets, bool is_logged,
                         size_t first);

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_JUDGE_H_
