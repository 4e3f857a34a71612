#ifndef CITECAST_CORE_LEARNING_RISK_SETS_H_
#define CITECAST_CORE_LEARNING_RISK_SETS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "core/features/paper_features.h"
#include "core/kernels/columns.h"

namespace citecast {

// One citing paper, whose citations share a denominator.
struct Observation {
  PaperIndex citer = 0;
  // Its risk set is the present papers below `size` that are not `excluded`.
  PaperIndex size = 0;
  std::vector<PaperIndex> excluded;  // Ascending.
  std::vector<PaperIndex> cited;     // Ascending.
  float today = 0;
  CiterTerms terms;
};

// The part of an ascending list that lies in a block of rows.
absl::Span<const PaperIndex> InBlock(absl::Span<const PaperIndex> rows,
                                     size_t block);

// The features of the papers that a batch of citers chose among. The solvers do
// not know how they are stored. Immutable, and never without an observation.
class RiskSets {
 public:
  explicit RiskSets(std::vector<Observation> observations)
      : observations_(std::move(observations)) {}
  virtual ~RiskSets() = default;

  const std::vector<Observation>& observations() const { return observations_; }
  // How many features come before the topics.
  virtual size_t fixed_features() const = 0;
  // How many parts can be walked apart.
  virtual size_t blocks() const = 0;

  // A block of rows of one observation.
  struct View {
    size_t observation;
    // In feature order; only the observation's own terms are there.
    absl::Span<const Column* const> table;
    // The log of how many papers each row stands for.
    const Column& offsets;
    // The rows cited, modulo the block's size. They are the observation's
    // citations from `first_cited` on.
    absl::Span<const PaperIndex> cited;
    size_t first_cited;
  };
  // Visits one part, for the observations from `first` on. An observation may
  // come in several views. `topics` has a row for each paper, or width 0.
  virtual void Walk(size_t block, const Columns& topics, size_t first,
                    absl::FunctionRef<void(const View&)> visit) const = 0;

 protected:
  RiskSets(const RiskSets&) = default;
  RiskSets(RiskSets&&) = default;

  // A view of a block of the papers.
  View ViewOfBlock(size_t observation, size_t block,
                   absl::Span<const Column* const> table,
                   const Column& offsets) const;

 private:
  std::vector<Observation> observations_;
};

// Ascending.
std::vector<PaperIndex> CitedPapers(const RiskSets& risk_sets);

// Risk sets that can be split by paper, as the topic step needs.
class DivisibleRiskSets : public RiskSets {
 public:
  using RiskSets::RiskSets;

  // The papers in any risk set, ascending.
  virtual std::vector<PaperIndex> Papers() const = 0;
  // Whether each part is simply that block of the papers.
  virtual bool is_by_paper() const = 0;

  // The same observations over these ascending papers alone, which include
  // every paper cited. It is by paper, numbers them from 0, and holds for
  // `beta` only.
  virtual std::unique_ptr<RiskSets> Only(
      absl::Span<const PaperIndex> papers,
      absl::Span<const double> beta) const = 0;
  // The same observations with these papers out of every risk set.
  virtual std::unique_ptr<RiskSets> Without(
      absl::Span<const PaperIndex> papers) const = 0;

 protected:
  // The observations as Only() numbers them.
  std::vector<Observation> Renumbered(
      absl::Span<const PaperIndex> papers) const;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_RISK_SETS_H_
