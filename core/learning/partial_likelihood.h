#ifndef CITECAST_CORE_LEARNING_PARTIAL_LIKELIHOOD_H_
#define CITECAST_CORE_LEARNING_PARTIAL_LIKELIHOOD_H_

#include <cstddef>
#include <utility>
#include <vector>

#include "Eigen/Core"
#include "core/kernels/columns.h"
#include "core/kernels/kernels.h"
#include "core/learning/risk_sets.h"

namespace citecast {

// Cox's log partial likelihood of a batch, as a function of beta. Borrows what
// it is given. Every pass runs on all cores.
class PartialLikelihood {
 public:
  // Over the observations from `first` on. Given topics of width 0, it has the
  // fixed features alone.
  PartialLikelihood(const RiskSets& risk_sets, const Columns& topics,
                    size_t first = 0);

  size_t dimension() const {
    return risk_sets_.fixed_features() + topics_.width();
  }
  bool has_prior() const { return prior_mean_.size() > 0; }
  size_t citations() const { return citations_; }
  // 1 for each feature that some citer has, else 0.
  const Eigen::VectorXd& in_use() const { return in_use_; }
  // The value at beta = 0, where every paper at risk is equally likely.
  double uniform_value() const { return uniform_value_; }

  // From now on, subtracts (beta - mean)' precision (beta - mean) / 2.
  void SetPrior(Eigen::VectorXd mean, Eigen::MatrixXd precision) {
    prior_mean_ = std::move(mean);
    prior_precision_ = std::move(precision);
  }

  struct Point {
    Eigen::VectorXd beta;
    double value = 0;  // Not finite if the scores overflow.
    double noise = 0;  // Smaller differences in value are rounding.
    Eigen::VectorXd gradient;
    // For each observation, and for each of its terms.
    std::vector<double> log_denominators;
    std::vector<float> means;
  };
  // One pass.
  Point At(const Eigen::VectorXd& beta) const;

  // Minus the Hessian. One pass, several times dearer than At().
  Eigen::MatrixXd Information(const Point& point) const;

 private:
  struct Moments;

  // The columns of observation `i` in a block.
  kernels::Selection Terms(const RiskSets::View& view) const;
  // Observation i's share of a vector with an entry for each term.
  template <typename Vector>
  auto Slice(Vector& values, size_t i) const {
    return absl::MakeSpan(values).subspan(starts_[i],
                                          starts_[i + 1] - starts_[i]);
  }
  std::vector<float> Weights(const Eigen::VectorXd& beta) const;
  void Walk(size_t block,
            absl::FunctionRef<void(const RiskSets::View&)> visit) const;

  const RiskSets& risk_sets_;
  const Columns& topics_;
  const size_t first_;
  std::vector<size_t> starts_;
  // The mean of each term's column over the papers cited. Sums are taken
  // around it: they are then small, and exactly 0 for a constant column.
  std::vector<double> cited_means_;
  std::vector<float> centres_;
  Eigen::VectorXd in_use_;
  size_t citations_ = 0;
  double uniform_value_ = 0;
  Eigen::VectorXd prior_mean_;  // Empty without a prior.
  Eigen::MatrixXd prior_precision_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_PARTIAL_LIKELIHOOD_H_
