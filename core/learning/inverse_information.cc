#include "core/learning/inverse_information.h"

#include <cmath>

#include "Eigen/Cholesky"
#include "Eigen/Eigenvalues"

namespace citecast {
namespace {

// The products were summed in float, so a smaller eigenvalue of the scaled
// matrix cannot be told from 0.
constexpr double kSmallestEigenvalue = 1e-6;
constexpr double kSmallestVariance = 1e-30;
constexpr double kNegligible = 1e-2;

}  // namespace

InverseInformation::InverseInformation(const Eigen::MatrixXd& information)
    : scales_(information.diagonal().unaryExpr([](double variance) {
        return variance > kSmallestVariance ? 1 / std::sqrt(variance) : 1.0;
      })) {
  const Eigen::MatrixXd scaled =
      scales_.asDiagonal() * information * scales_.asDiagonal();
  // Ten times quicker, where every direction is clearly determined.
  if (const Eigen::LLT<Eigen::MatrixXd> cholesky(scaled);
      cholesky.info() == Eigen::Success) {
    inverse_ =
        cholesky.solve(Eigen::MatrixXd::Identity(scaled.rows(), scaled.cols()));
    if (inverse_.trace() < 1 / kSmallestEigenvalue) {
      inverse_ = scales_.asDiagonal() * inverse_ * scales_.asDiagonal();
      undetermined_.resize(scaled.rows(), 0);
      return;
    }
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> eigen(scaled);
  const Eigen::VectorXd& values = eigen.eigenvalues();  // Ascending.
  const Eigen::Index kept = (values.array() > kSmallestEigenvalue).count();
  undetermined_ = eigen.eigenvectors().leftCols(values.size() - kept);
  const Eigen::MatrixXd root =
      scales_.asDiagonal() * eigen.eigenvectors().rightCols(kept) *
      values.tail(kept).cwiseSqrt().cwiseInverse().asDiagonal();
  inverse_ = root * root.transpose();
}

std::vector<std::optional<double>> InverseInformation::StandardErrors() const {
  std::vector<std::optional<double>> errors(inverse_.rows());
  for (Eigen::Index f = 0; f < inverse_.rows(); ++f) {
    if (undetermined_.row(f).norm() < kNegligible) {
      errors[f] = std::sqrt(inverse_(f, f));
    }
  }
  return errors;
}

bool InverseInformation::Misses(const Eigen::VectorXd& gradient) const {
  return (undetermined_.transpose() * scales_.cwiseProduct(gradient)).norm() >
         kNegligible;
}

}  // namespace citecast
