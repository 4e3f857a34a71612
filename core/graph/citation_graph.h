#ifndef CITECAST_CORE_GRAPH_CITATION_GRAPH_H_
#define CITECAST_CORE_GRAPH_CITATION_GRAPH_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/base/small_array.h"

namespace citecast {

// A paper's place in the order of arrival, from 0.
using PaperIndex = uint32_t;

// The link statistics of a paper; docs/model.md defines them.
enum Link : uint8_t {
  kInDegree,
  kSecondInDegree,
  kRecentInDegree,
  kSeller,
  kBroker,
  kBuyer,
  kOutDegree,
  kSecondOutDegree,
};
inline constexpr std::array kLinkNames = {
    "in_degree", "second_in_degree", "recent_in_degree", "seller", "broker",
    "buyer",     "out_degree",       "second_out_degree"};
inline constexpr size_t kLinks = kLinkNames.size();
using LinkStatistics = std::array<uint32_t, kLinks>;

// A count of citations that fade by a factor of e over these many days.
inline constexpr std::array<float, 3> kDecayDays = {30, 180, 730};
// Each such count as the day on which it is 1, so that it never needs
// rescaling: on day t it is exp((day - t) / decay). Minus infinity for no
// citations.
using DecayedCounts = std::array<double, kDecayDays.size()>;

// Who cites whom, with link statistics that are exact after every change, in
// whatever order the changes come. Cycles are allowed; loops are not.
class CitationGraph {
 public:
  PaperIndex AddPaper();

  // Each returns false, and does nothing, if that is already so.
  // `citer` and `cited` must differ.
  bool AddCitation(PaperIndex citer, PaperIndex cited);
  bool RemoveCitation(PaperIndex citer, PaperIndex cited);

  // Adds citations that are all new, sooner than one by one.
  void AddCitations(PaperIndex citer, absl::Span<const PaperIndex> cited);

  // Sets whether the citations that `citer` makes count as recent.
  void SetRecent(PaperIndex citer, bool recent);

  // Sets the day that a paper, and so each citation that it makes, dates from.
  void SetDay(PaperIndex paper, float day);

  // Puts `paper` among the changed papers.
  void MarkChanged(PaperIndex paper) { Mark(paper, Change::kAny); }
  struct Change {
    enum Extent : uint8_t { kNone, kStatistics, kAny };

    PaperIndex paper;
    Extent extent;
  };
  // Lists each paper added, marked, or changed since the last call, once.
  std::vector<Change> TakeChanged();

  size_t size() const { return nodes_.size(); }
  size_t citations() const { return citations_; }
  size_t recent_citations() const { return recent_citations_; }
  bool Cites(PaperIndex citer, PaperIndex cited) const;
  // Both are in ascending order, and last until the next change.
  absl::Span<const PaperIndex> references(PaperIndex paper) const {
    return nodes_[paper].references;
  }
  absl::Span<const PaperIndex> citers(PaperIndex paper) const {
    return nodes_[paper].citers;
  }
  // Each starts to fetch what a read of the paper's day, or lists, will need.
  void PrefetchDay(PaperIndex paper) const {
    __builtin_prefetch(&nodes_[paper]);
  }
  void PrefetchReferences(PaperIndex paper) const {
    nodes_[paper].references.Prefetch();
  }
  float day(PaperIndex paper) const { return nodes_[paper].day; }
  const DecayedCounts& decayed(PaperIndex paper) const {
    return decayed_[paper];
  }
  const LinkStatistics& statistics(PaperIndex paper) const {
    return statistics_[paper];
  }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(nodes_, statistics_, decayed_, extents_, changed_, citations_,
            recent_citations_);
  }

 private:
  struct Node {
    SmallArray<PaperIndex> references;
    SmallArray<PaperIndex> citers;
    float day = 0;
    bool recent = false;

    template <typename Archive>
    void Serialize(Archive& archive) {
      archive(references, citers, day, recent);
    }
  };

  // Adds `sign` times everything that the citation takes part in. It must be
  // absent from the lists.
  void Count(PaperIndex citer, PaperIndex cited, int sign);
  void Add(PaperIndex paper, Link link, int64_t amount);
  void Mark(PaperIndex paper, Change::Extent extent) {
    if (extents_[paper] == Change::kNone) changed_.push_back(paper);
    extents_[paper] = std::max(extents_[paper], extent);
  }

  void AddDecayed(PaperIndex cited, float day);
  // The list of citers, and their days, must already be as they are to be.
  void SubtractDecayed(PaperIndex cited, float day);

  std::vector<Node> nodes_;
  std::vector<LinkStatistics> statistics_;
  std::vector<DecayedCounts> decayed_;
  std::vector<Change::Extent> extents_;
  std::vector<PaperIndex> changed_;
  size_t citations_ = 0;
  size_t recent_citations_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_CITATION_GRAPH_H_
