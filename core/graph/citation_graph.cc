#include "core/graph/citation_graph.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/sorted.h"

namespace citecast {
namespace {

constexpr double kNever = -std::numeric_limits<double>::infinity();

// Visits what two ascending lists share. It searches the longer one, so that a
// hub costs only a logarithm.
template <typename Visit>
void ForEachShared(absl::Span<const PaperIndex> few,
                   absl::Span<const PaperIndex> many, Visit visit) {
  if (few.size() > many.size()) std::swap(few, many);
  if (few.empty() || few.back() < many.front() || many.back() < few.front()) {
    return;
  }
  const PaperIndex* from = many.begin();
  for (const PaperIndex paper : few) {
    from = std::lower_bound(from, many.end(), paper);
    if (from == many.end()) return;
    if (*from == paper) visit(paper);
  }
}

}  // namespace

PaperIndex CitationGraph::AddPaper() {
  const auto paper = static_cast<PaperIndex>(nodes_.size());
  nodes_.emplace_back();
  statistics_.emplace_back();
  decayed_.emplace_back().fill(kNever);
  extents_.push_back(Change::kNone);
  MarkChanged(paper);
  return paper;
}

bool CitationGraph::Cites(PaperIndex citer, PaperIndex cited) const {
  const SmallArray<PaperIndex>& list = nodes_[citer].references;
  return std::binary_search(list.begin(), list.end(), cited);
}

bool CitationGraph::AddCitation(PaperIndex citer, PaperIndex cited) {
  if (Cites(citer, cited)) return false;
  Count(citer, cited, 1);
  AddDecayed(cited, day(citer));
  InsertSorted(nodes_[citer].references, cited);
  InsertSorted(nodes_[cited].citers, citer);
  return true;
}

void CitationGraph::AddCitations(PaperIndex citer,
                                 absl::Span<const PaperIndex> cited) {
  if (nodes_[citer].references.empty())
    nodes_[citer].references.Reserve(cited.size());
  // Each loop starts the fetches that the next one needs, so that they overlap.
  for (const PaperIndex paper : cited) {
    PrefetchDay(paper);
    __builtin_prefetch(&statistics_[paper]);
    __builtin_prefetch(&decayed_[paper]);
  }
  for (const PaperIndex paper : cited) {
    PrefetchReferences(paper);
    nodes_[paper].citers.Prefetch();
  }
  for (const PaperIndex paper : cited) {
    __builtin_prefetch(citers(paper).end());
    for (const PaperIndex end : references(paper))
      __builtin_prefetch(&statistics_[end]);
  }
  for (const PaperIndex paper : cited) AddCitation(citer, paper);
}

bool CitationGraph::RemoveCitation(PaperIndex citer, PaperIndex cited) {
  if (!EraseSorted(nodes_[citer].references, cited)) return false;
  EraseSorted(nodes_[cited].citers, citer);
  Count(citer, cited, -1);
  SubtractDecayed(cited, day(citer));
  return true;
}

void CitationGraph::Count(PaperIndex citer, PaperIndex cited, int sign) {
  const Node& from = nodes_[citer];
  const Node& to = nodes_[cited];
  citations_ += sign;
  Add(cited, kInDegree, sign);
  Add(citer, kOutDegree, sign);
  if (from.recent) {
    recent_citations_ += sign;
    Add(cited, kRecentInDegree, sign);
  }

  // Paths of two citations, with this one first or second.
  Add(citer, kSecondOutDegree, sign * std::ssize(to.references));
  for (const PaperIndex end : to.references) Add(end, kSecondInDegree, sign);
  Add(cited, kSecondInDegree, sign * std::ssize(from.citers));
  for (const PaperIndex start : from.citers) Add(start, kSecondOutDegree, sign);

  // A buyer cites a broker and a seller, and the broker cites the seller. This
  // citation can be any side of that triangle.
  const auto triangle = [&](PaperIndex buyer, PaperIndex broker,
                            PaperIndex seller) {
    Add(buyer, kBuyer, sign);
    Add(broker, kBroker, sign);
    Add(seller, kSeller, sign);
  };
  ForEachShared(from.references, to.references,
                [&](PaperIndex other) { triangle(citer, cited, other); });
  ForEachShared(from.references, to.citers,
                [&](PaperIndex other) { triangle(citer, other, cited); });
  ForEachShared(from.citers, to.citers,
                [&](PaperIndex other) { triangle(other, citer, cited); });
}

void CitationGraph::SetRecent(PaperIndex citer, bool recent) {
  Node& node = nodes_[citer];
  if (std::exchange(node.recent, recent) == recent) return;
  const int sign = recent ? 1 : -1;
  recent_citations_ += sign * std::ssize(node.references);
  for (const PaperIndex cited : node.references) {
    Add(cited, kRecentInDegree, sign);
  }
}

void CitationGraph::SetDay(PaperIndex paper, float day) {
  const float before = std::exchange(nodes_[paper].day, day);
  if (before == day) return;
  MarkChanged(paper);
  for (const PaperIndex cited : references(paper)) {
    AddDecayed(cited, day);
    SubtractDecayed(cited, before);
  }
}

void CitationGraph::AddDecayed(PaperIndex cited, float day) {
  MarkChanged(cited);
  for (size_t i = 0; i < kDecayDays.size(); ++i) {
    double& count = decayed_[cited][i];
    count = std::max<double>(count, day) +
            kDecayDays[i] *
                std::log1p(std::exp(-std::abs(count - day) / kDecayDays[i]));
  }
}

void CitationGraph::SubtractDecayed(PaperIndex cited, float day) {
  MarkChanged(cited);
  for (size_t i = 0; i < kDecayDays.size(); ++i) {
    double& count = decayed_[cited][i];
    const double left = 1 - std::exp((day - count) / kDecayDays[i]);
    if (left < 1e-3) {  // Too little to survive the subtraction.
      decayed_[cited].fill(kNever);
      for (const PaperIndex citer : citers(cited))
        AddDecayed(cited, nodes_[citer].day);
      return;
    }
    count += kDecayDays[i] * std::log(left);
  }
}

void CitationGraph::Add(PaperIndex paper, Link link, int64_t amount) {
  statistics_[paper][link] += static_cast<uint32_t>(amount);
  Mark(paper, Change::kStatistics);
}

std::vector<CitationGraph::Change> CitationGraph::TakeChanged() {
  std::vector<Change> changes;
  changes.reserve(changed_.size());
  for (const PaperIndex paper : changed_) {
    changes.push_back({paper, std::exchange(extents_[paper], Change::kNone)});
  }
  changed_.clear();
  return changes;
}

}  // namespace citecast
