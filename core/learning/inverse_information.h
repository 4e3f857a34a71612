#ifndef CITECAST_CORE_LEARNING_INVERSE_INFORMATION_H_
#define CITECAST_CORE_LEARNING_INVERSE_INFORMATION_H_

#include <optional>
#include <vector>

#include "Eigen/Core"

namespace citecast {

// The inverse of an information matrix, over the directions that it determines.
// A constant or duplicated feature leaves a direction that it does not.
class InverseInformation {
 public:
  explicit InverseInformation(const Eigen::MatrixXd& information);

  const Eigen::MatrixXd& matrix() const { return inverse_; }

  // Empty for each coefficient that has a part in an undetermined direction.
  std::vector<std::optional<double>> StandardErrors() const;

  // Whether `gradient` has a real part in an undetermined direction, as when
  // one paper has all the probability and the information underflows.
  bool Misses(const Eigen::VectorXd& gradient) const;

 private:
  Eigen::VectorXd scales_;        // Give the information a unit diagonal.
  Eigen::MatrixXd undetermined_;  // A column for each direction, so scaled.
  Eigen::MatrixXd inverse_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_INVERSE_INFORMATION_H_
