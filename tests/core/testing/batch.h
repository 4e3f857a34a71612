#ifndef CITECAST_TESTS_CORE_TESTING_BATCH_H_
#define CITECAST_TESTS_CORE_TESTING_BATCH_H_

#include <cstddef>
#include <vector>

#include "Eigen/Core"
#include "core/engine/state.h"
#include "core/events/event.h"
#include "core/learning/exact_risk_sets.h"

namespace citecast::testing {

// A batch of the `paper` model held twice: by the engine's state, and written
// out in full in double, to check the former against the formulas.
class HeldBatch {
 public:
  // The last `learned` events are learned from. Each must be a new paper.
  HeldBatch(const std::vector<Event>& events, size_t learned);

  const EngineState& state() const { return state_; }
  const Columns& topics() const { return state_.features.topics.exact(); }
  ExactRiskSets risk_sets() const {
    return ExactRiskSets::Of(state_.pending.ToBatch(), state_.library,
                             state_.features);
  }

  // A row for each paper.
  Eigen::MatrixXd Plain(const Columns& topics) const;
  double LogLikelihood(const Eigen::VectorXd& beta,
                       const Eigen::MatrixXd& topics) const;
  // Of minus the log-likelihood in the topics, with or without the terms of the
  // denominators.
  Eigen::MatrixXd TopicGradient(const Eigen::VectorXd& beta,
                                const Eigen::MatrixXd& topics,
                                bool denominators) const;
  bool IsCited(PaperIndex paper) const;

 private:
  struct Seen {
    Eigen::MatrixXd links;
    Eigen::VectorXd topics;
    std::vector<PaperIndex> cited;

    Eigen::VectorXd LogChances(const Eigen::VectorXd& beta,
                               const Eigen::MatrixXd& omega) const;
  };

  EngineState state_;
  std::vector<Seen> seen_;
};

}  // namespace citecast::testing

#endif  // CITECAST_TESTS_CORE_TESTING_BATCH_H_
