// One online update: the beta step and the topic step, in turn.

#ifndef CITECAST_CORE_LEARNING_UPDATE_H_
#define CITECAST_CORE_LEARNING_UPDATE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/kernels/columns.h"
#include "core/learning/accuracy.h"
#include "core/learning/model.h"
#include "core/learning/pending_batch.h"
#include "core/learning/scene.h"

namespace citecast {

struct UpdateProgress {
  // The citations in the window, and the draft head's log-likelihood of them
  // before the first beta step and after the last, less any prior's penalty.
  size_t fitted_citations = 0;
  double value_before = 0;
  double value_after = 0;
  uint32_t rounds = 0;
  size_t papers_moved = 0;
  bool converged = true;
  // How the model foresaw these citations before it learned from them, and how
  // recent popularity did.
  Accuracy held_out;
  Accuracy baseline;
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
  // Set if they moved. It has a row for each of `moved`, which is ascending, or
  // if that is empty for every paper.
  std::optional<Columns> topics;
  std::vector<PaperIndex> moved;
  std::vector<Pull> pulls;  // What moved them.
  UpdateProgress progress;
};

// Each computes the next model and topics, and changes nothing. The first
// update is a beta step alone.
absl::StatusOr<UpdateResult> UpdatePaperModel(const Scene& scene, Batch batch);
absl::StatusOr<UpdateResult> UpdateExtendedModel(const Scene& scene,
                                                 const Batch& batch);

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_UPDATE_H_
