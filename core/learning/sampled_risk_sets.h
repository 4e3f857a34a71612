#ifndef CITECAST_CORE_LEARNING_SAMPLED_RISK_SETS_H_
#define CITECAST_CORE_LEARNING_SAMPLED_RISK_SETS_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "core/learning/risk_sets.h"

namespace citecast {

// The rows that stand for one observation's risk set, the cited papers first.
struct Sample {
  std::vector<PaperIndex> papers;
  Columns columns;  // One for each of the observation's terms.
};

// The extended model's risk sets, in which each observation owns its rows.
class SampledRiskSets final : public DivisibleRiskSets {
 public:
  // There is a sample, and a table of offsets, for each observation.
  SampledRiskSets(std::vector<Observation> observations,
                  std::vector<Sample> samples, std::vector<Columns> offsets,
                  size_t topics);

  // The same, with just these papers able to move. They are ascending, include
  // every paper cited, and are numbered from 0 in the result.
  SampledRiskSets Moving(absl::Span<const PaperIndex> papers,
                         const TopicTable& topics) &&;
  // The topics as they were sampled, with a row for each paper that can move.
  const Columns& topics() const { return *topics_; }

  size_t fixed_features() const override;
  size_t blocks() const override;
  void Walk(size_t block, const Columns& topics, size_t first,
            absl::FunctionRef<void(const View&)> visit) const override;
  std::vector<PaperIndex> Papers() const override;
  bool is_by_paper() const override { return false; }
  std::unique_ptr<RiskSets> Only(absl::Span<const PaperIndex> papers,
                                 absl::Span<const double> beta) const override;
  std::unique_ptr<RiskSets> Without(
      absl::Span<const PaperIndex> papers) const override;

 private:
  static constexpr PaperIndex kFixed = UINT32_MAX;

  std::shared_ptr<std::vector<Sample>> samples_;
  std::vector<Columns> offsets_;
  std::shared_ptr<const Columns> topics_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_SAMPLED_RISK_SETS_H_
