#ifndef CITECAST_CORE_LEARNING_TOPIC_DESCENT_H_
#define CITECAST_CORE_LEARNING_TOPIC_DESCENT_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/kernels/columns.h"
#include "core/kernels/mass.h"
#include "core/learning/risk_sets.h"

namespace citecast {

// A citer under a fixed beta.
struct CiterPull {
  CiterPull(const CiterTerms& terms, absl::Span<const double> beta,
            size_t fixed_features);

  size_t topics() const { return pull.size() - 1; }

  std::vector<float> weights;
  // a = beta * theta on each of its topics, followed by |a|^2; and the topics,
  // followed by the number of topics in the library.
  std::vector<float> pull;
  std::vector<uint32_t> columns;
};

std::vector<CiterPull> CiterPulls(const RiskSets& risk_sets,
                                  absl::Span<const double> beta);

// Each observation's denominator, or a part of it.
struct Denominators {
  Denominators& operator+=(const Denominators& other);

  std::vector<Mass> masses;
};

Denominators SumOverRiskSets(const RiskSets& risk_sets,
                             absl::Span<const CiterPull> citers,
                             const Columns& topics);

// Accelerated projected gradient descent on the topics of every paper in risk
// sets that are by paper. Borrows its arguments, except `start`.
class TopicDescent {
 public:
  TopicDescent(const RiskSets& risk_sets, absl::Span<const CiterPull> citers,
               const Columns& anchor, Columns start, double lambda);

  // Takes one step, given the whole denominators at ahead(). Returns the
  // largest entry of the projected gradient over 2 * lambda.
  double Step(const Denominators& denominators);
  // Puts these papers where `other` has its rows, at rest.
  void Adopt(absl::Span<const PaperIndex> papers, const TopicDescent& other);

  // The iterate, and the point extrapolated from it.
  Columns& point() { return point_; }
  const Columns& ahead() const { return ahead_; }
  // How much the likelihood curved in this paper at the last step, over
  // 2 * lambda. The higher, the more steps the paper needs.
  double stiffness(PaperIndex paper) const {
    return curvature_.at(paper, 0) / penalty_curvature_;
  }

 private:
  float StepBlock(size_t block, absl::Span<const float> shifts);

  const RiskSets& risk_sets_;
  const absl::Span<const CiterPull> citers_;
  const Columns& anchor_;
  const float penalty_curvature_;
  Columns point_;
  Columns ahead_;
  Columns curvature_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_TOPIC_DESCENT_H_
