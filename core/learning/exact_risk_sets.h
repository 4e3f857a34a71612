#ifndef CITECAST_CORE_LEARNING_EXACT_RISK_SETS_H_
#define CITECAST_CORE_LEARNING_EXACT_RISK_SETS_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "core/learning/pending_batch.h"
#include "core/learning/risk_sets.h"

namespace citecast {

// The `paper` model's risk sets: one table of link statistics, and the changes
// that take it back to each observation's moment. A block stays in cache while
// every observation passes over it.
class ExactRiskSets final : public DivisibleRiskSets {
 public:
  // Gives each citer the topics that it has now. The features must have caught
  // up with the library.
  static ExactRiskSets Of(Batch batch, const Library& library,
                          const PaperFeatures& features);
  ExactRiskSets(Batch batch, Columns links, Columns offsets);

  // The papers that some risk set reaches.
  size_t rows() const { return observations().back().size; }

  size_t fixed_features() const override { return kLinks; }
  size_t blocks() const override {
    return (rows() + kBlockRows - 1) / kBlockRows;
  }
  void Walk(size_t block, const Columns& topics, size_t first,
            absl::FunctionRef<void(const View&)> visit) const override;
  std::vector<PaperIndex> Papers() const override;
  bool is_by_paper() const override { return true; }
  std::unique_ptr<RiskSets> Only(absl::Span<const PaperIndex> papers,
                                 absl::Span<const double> beta) const override;
  std::unique_ptr<RiskSets> Without(
      absl::Span<const PaperIndex> papers) const override;

 private:
  Columns links_;
  Columns offsets_;
  std::vector<std::vector<PastValue>> past_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_EXACT_RISK_SETS_H_
