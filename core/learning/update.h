// One online update: the beta step and the topic step, in turn.

#ifndef CITECAST_CORE_LEARNING_UPDATE_H_
#define CITECAST_CORE_LEARNING_UPDATE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "core/events/settings.h"
#include "core/kernels/columns.h"
#include "core/learning/model.h"
#include "core/learning/risk_sets.h"

namespace citecast {

struct UpdateProgress {
  // The citations in the window, and the draft head's log-likelihood of them
  // before the first beta step and after the last.
  size_t fitted_citations = 0;
  double value_before = 0;
  double value_after = 0;
  uint32_t rounds = 0;
  size_t papers_moved = 0;
  bool converged = true;
};

// What one citer did to the papers that it cites: each was pulled by its
// strength times the direction, less the mean of that over all topics.
struct Pull {
  PaperIndex citer = 0;
  Proportions direction;  // beta * theta / (2 * lambda); not summing to 1.
  std::vector<PaperIndex> cited;
  std::vector<float> strengths;
};

struct UpdateResult {
  Model model;
  std::optional<Columns> topics;  // Set if they moved.
  std::vector<Pull> pulls;        // What moved them.
  UpdateProgress progress;
};

// Computes the next model and topics, and changes nothing. An untrained model
// gets a beta step alone, from zero. A trained one serves as the prior for a
// batch that is far short of q.
absl::StatusOr<UpdateResult> ComputeUpdate(const RiskSets& batch,
                                           const Model& model,
                                           const Columns& topics,
                                           const ModelSettings& settings);

// What a full update minimises: -log L + lambda * |topics - anchor|^2.
double UpdateObjective(const RiskSets& batch, absl::Span<const double> beta,
                       const Columns& topics, const Columns& anchor,
                       double lambda);

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_UPDATE_H_
