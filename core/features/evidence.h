#ifndef CITECAST_CORE_FEATURES_EVIDENCE_H_
#define CITECAST_CORE_FEATURES_EVIDENCE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/slots.h"
#include "core/features/draft.h"
#include "core/graph/library.h"
#include "core/kernels/columns.h"
#include "core/kernels/heaviest.h"
#include "core/text/corpus.h"

namespace citecast {

// What a draft says of a candidate, before it is shaped into features. The file
// of each family defines its own.
enum Signal : uint8_t {
  kCosine,
  kCloseness,
  kNearVotes,
  kWideVotes,
  kSharpVotes,
  kFreshVotes,
  kExposedVotes,
  kSharedAuthors,
  kOwnLikeness,
  kHabit,
  kFreshHabit,
  kAptHabit,
  kColleague,
  kCitesAuthors,
  kFavoured,
  kDistantVotes,
  kLikelyCoCited,
  kLikelyExposed,
  kLikelyCoupled,
  kLikelyCitedBy,
  kLikelihood,
  kLikeness,
  kPromise,
  kCoCited,
  kCloseCoCited,
  kAptCoCited,
  kExposedCoCited,
  kCitedByKnown,
  kCitesKnown,
  kCoupled,
  kKnownLikelihood,
  kKnownPromise,
  kSignals,
};

struct Weighted {
  PaperIndex paper;
  float weight;
};

// The signals of the few thousand papers that a draft points to; for all others
// they are 0. Each step has a budget, so hubs cost no more than other papers.
// Borrows its arguments.
class Evidence {
 public:
  Evidence(const Library& its_library, const Corpus& its_corpus,
           const Draft& its_draft)
      : library(its_library), corpus(its_corpus), draft(its_draft) {}

  // Ignores a paper that the draft does not see.
  void Add(PaperIndex paper, Signal signal, float amount) {
    if (draft.Sees(paper)) at(Enrol(paper), signal) += amount;
  }
  float Get(PaperIndex paper, Signal signal) const {
    const size_t slot = SlotOf(paper);
    return slot == kNoSlot ? 0 : at(slot, signal);
  }
  bool Has(PaperIndex paper) const { return SlotOf(paper) != kNoSlot; }

  // A candidate's slot is its place in this list.
  static constexpr size_t kNoSlot = Slots::kNone;
  const std::vector<PaperIndex>& candidates() const { return slots_.keys(); }
  size_t SlotOf(PaperIndex paper) const { return slots_.Find(paper); }
  float& at(size_t slot, Signal signal) { return signals_.at(slot, signal); }
  float at(size_t slot, Signal signal) const {
    return signals_.at(slot, signal);
  }
  // The signals of a block of slots.
  absl::Span<const Column> block(size_t index) const {
    return signals_.block(index);
  }
  // Writes a row for each of at most a block of papers.
  void Read(absl::Span<const PaperIndex> papers,
            absl::Span<Column> signals) const;

  static constexpr size_t kSimilar = 1000;
  // Fills `similar`, unless that has been done.
  void FindSimilar();

  // Starts to fetch the papers' days and references.
  void Prefetch(absl::Span<const Weighted> papers) const;

  // Adds `weight` to the papers that `voter` cites.
  void Vote(PaperIndex voter, Signal signal, float weight);
  // The share of the voters' weight that cites each paper, out of those that
  // came after it and so could.
  void VoteByExposure(std::vector<Weighted> voters, Signal signal);

  // Adds to the newest papers of the authors who weigh most in `papers`, other
  // than the draft's own.
  void AddToAuthorsOf(absl::Span<const Weighted> papers, Signal signal);

  // The newest `count` of an ascending list that the draft may see.
  absl::Span<const PaperIndex> Newest(absl::Span<const PaperIndex> papers,
                                      size_t count) const;
  // The papers that cite any of `cited`, each with the sum of their weights.
  std::vector<Weighted> CitersOf(absl::Span<const Weighted> cited,
                                 size_t each) const;
  // What to divide a shared reference's weight by: to share a classic says
  // little.
  float Commonness(PaperIndex paper) const;
  // Adds to each of those citers its weight for the length of its references,
  // and then keeps the `count` that are closest and newest, weighed as voters.
  void Couple(std::vector<Weighted>& citers, Signal signal, size_t count);
  // exp(-age / days).
  float Freshness(PaperIndex paper, float days) const;
  float References(PaperIndex paper) const {
    return static_cast<float>(library.graph.references(paper).size());
  }

  const Library& library;
  const Corpus& corpus;
  const Draft& draft;

  // What the families found, heaviest first.
  std::vector<Similar> similar;
  std::vector<Weighted> neighbours;    // Similar and recent.
  std::vector<Weighted> own;           // By the draft's authors.
  std::vector<Weighted> likely_peers;  // Citing its likeliest references.
  std::vector<Weighted> peers;         // Citing the known references.

 private:
  // Visits the slot of each paper that `voter` votes for.
  template <typename Visit>
  void ForEachCited(PaperIndex voter, Visit visit);
  size_t Enrol(PaperIndex paper) {
    const size_t slot = slots_.Add(paper);
    if (slot % kBlockRows == 0) signals_.Grow(slot + 1);
    return slot;
  }

  Slots slots_;
  Columns signals_{kSignals};
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_EVIDENCE_H_
