#include "tests/core/testing/batch.h"

#include <algorithm>
#include <cmath>

#include "core/engine/apply.h"
#include "tests/core/testing/events.h"

namespace citecast::testing {

HeldBatch::HeldBatch(const std::vector<Event>& events, size_t learned) {
  const CitingObserver write_out = [&](const Citing& citing) {
    Seen& seen = seen_.emplace_back();
    seen.cited.assign(citing.cited.begin(), citing.cited.end());
    seen.links.resize(citing.citer, kLinks);
    for (PaperIndex paper = 0; paper < citing.citer; ++paper) {
      const LinkStatistics& links =
          citing.scene.library.graph.statistics(paper);
      std::copy(links.begin(), links.end(), seen.links.row(paper).begin());
    }
    seen.topics.setZero(static_cast<Eigen::Index>(citing.scene.library.topics));
    for (const auto [k, share] :
         citing.scene.library.own_topics.Of(citing.citer)) {
      seen.topics[k] = share;
    }
  };
  for (size_t i = 0; i < events.size(); ++i) {
    const bool learn = i + learned >= events.size();
    ApplyEvent(As(learn ? Learning::kHold : Learning::kHistory, events[i]),
               write_out, state_);
  }
  CatchUp(state_);
}

Eigen::MatrixXd HeldBatch::Plain(const Columns& topics) const {
  return Eigen::MatrixXd::NullaryExpr(
      std::ssize(state_.library.papers),
      static_cast<Eigen::Index>(topics.width()),
      [&](Eigen::Index paper, Eigen::Index k) { return topics.at(paper, k); });
}

Eigen::VectorXd HeldBatch::Seen::LogChances(
    const Eigen::VectorXd& beta, const Eigen::MatrixXd& omega) const {
  const Eigen::VectorXd pull = beta.tail(topics.size()).cwiseProduct(topics);
  Eigen::VectorXd scores = links.lazyProduct(beta.head(kLinks)) +
                           omega.topRows(links.rows()).lazyProduct(pull);
  scores.array() -= scores.maxCoeff();
  return scores.array() - std::log(scores.array().exp().sum());
}

double HeldBatch::LogLikelihood(const Eigen::VectorXd& beta,
                                const Eigen::MatrixXd& topics) const {
  double sum = 0;
  for (const Seen& seen : seen_) {
    const Eigen::VectorXd logs = seen.LogChances(beta, topics);
    for (const PaperIndex paper : seen.cited) sum += logs[paper];
  }
  return sum;
}

Eigen::MatrixXd HeldBatch::TopicGradient(const Eigen::VectorXd& beta,
                                         const Eigen::MatrixXd& topics,
                                         bool denominators) const {
  Eigen::MatrixXd gradient = 0 * topics;
  for (const Seen& seen : seen_) {
    Eigen::VectorXd excess = seen.LogChances(beta, topics).array().exp();
    excess *= denominators ? static_cast<double>(seen.cited.size()) : 0;
    for (const PaperIndex paper : seen.cited) excess[paper] -= 1;
    for (Eigen::Index k = 0; k < topics.cols(); ++k) {
      gradient.col(k).head(excess.size()) +=
          excess * beta.tail(topics.cols())[k] * seen.topics[k];
    }
  }
  return gradient;
}

bool HeldBatch::IsCited(PaperIndex paper) const {
  return std::any_of(seen_.begin(), seen_.end(), [&](const Seen& seen) {
    return std::binary_search(seen.cited.begin(), seen.cited.end(), paper);
  });
}

}  // namespace citecast::testing
