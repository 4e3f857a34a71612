#include "core/features/evidence.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace citecast {
namespace {

constexpr size_t kReferencesRead = 300;
constexpr size_t kLargestTeam = 20;
constexpr size_t kAuthorsFollowed = 40;
constexpr size_t kPapersOfEach = 25;
// Added to the weight that could cite a paper, as a share of all the weight.
constexpr float kExposurePrior = 0.1F;

// For each of `papers`, how many of the descending `voters` are after it. The
// binary searches go in step and without branches, so that they overlap.
std::vector<uint32_t> CountLater(std::vector<PaperIndex> voters,
                                 absl::Span<const PaperIndex> papers) {
  voters.resize(std::bit_ceil(voters.size() + 1));
  std::vector<uint32_t> counts(papers.size());
  for (uint32_t step = voters.size() / 2; step > 0; step /= 2) {
    const PaperIndex* const probes = &voters[step - 1];
    for (size_t i = 0; i < papers.size(); ++i)
      counts[i] += step & -static_cast<uint32_t>(probes[counts[i]] > papers[i]);
  }
  return counts;
}

}  // namespace

void Evidence::Read(absl::Span<const PaperIndex> papers,
                    absl::Span<Column> signals) const {
  for (size_t row = 0; row < papers.size(); ++row) {
    const size_t slot = SlotOf(papers[row]);
    for (size_t signal = 0; signal < kSignals; ++signal) {
      signals[signal][row] = slot == kNoSlot ? 0 : signals_.at(slot, signal);
    }
  }
}

void Evidence::FindSimilar() {
  if (!similar.empty()) return;
  if (draft.similar && *draft.similar) {
    similar = **draft.similar;
    return;
  }
  similar = corpus.index.Search(draft.text, corpus.inverse_norms, draft.size,
                                draft.self, kSimilar);
  if (draft.similar) *draft.similar = similar;
}

void Evidence::Prefetch(absl::Span<const Weighted> papers) const {
  for (const auto [paper, weight] : papers) library.graph.PrefetchDay(paper);
  for (const auto [paper, weight] : papers)
    library.graph.PrefetchReferences(paper);
}

template <typename Visit>
void Evidence::ForEachCited(PaperIndex voter, Visit visit) {
  for (const PaperIndex cited :
       Newest(library.graph.references(voter), kReferencesRead)) {
    if (draft.Sees(cited)) visit(Enrol(cited));
  }
}

void Evidence::Vote(PaperIndex voter, Signal signal, float weight) {
  ForEachCited(voter, [&](size_t slot) { at(slot, signal) += weight; });
}

void Evidence::VoteByExposure(std::vector<Weighted> voters, Signal signal) {
  std::erase_if(voters, [&](const Weighted& voter) {
    return References(voter.paper) == 0;
  });
  std::sort(
      voters.begin(), voters.end(),
      [](const Weighted& a, const Weighted& b) { return a.paper > b.paper; });
  std::vector<float> after = {0};  // The weight of the newest so many.
  std::vector<PaperIndex> newest;
  std::vector<uint32_t> voted;
  size_t count = 0;
  for (const Weighted voter : voters) {
    voted.resize(std::max(voted.size(), count + kReferencesRead));
    ForEachCited(voter.paper, [&](size_t slot) {
      float& votes = at(slot, signal);
      voted[count] = slot;
      count += static_cast<size_t>(voter.weight > 0 && !(votes > 0));
      votes += voter.weight;
    });
    newest.push_back(voter.paper);
    after.push_back(after.back() + voter.weight);
  }
  std::vector<PaperIndex> cited(count);
  for (size_t i = 0; i < count; ++i) cited[i] = candidates()[voted[i]];
  const std::vector<uint32_t> later = CountLater(std::move(newest), cited);
  const float prior = kExposurePrior * after.back();
  for (size_t i = 0; i < count; ++i) {
    float& votes = at(voted[i], signal);
    votes /= std::max(after[later[i]] + prior, votes + prior);
  }
}

void Evidence::AddToAuthorsOf(absl::Span<const Weighted> papers,
                              Signal signal) {
  for (const auto [paper, weight] : papers) corpus.authors.Prefetch(paper);
  absl::flat_hash_map<Author, float> sums;
  for (const auto [paper, weight] : papers) {
    const absl::Span<const Author> authors = corpus.authors.Of(paper);
    if (authors.size() > kLargestTeam) continue;
    for (const Author author : authors) sums[author] += weight;
  }
  for (const Author author : draft.authors) sums.erase(author);
  std::vector<Weighted> authors;
  authors.reserve(sums.size());
  for (const auto& [author, weight] : sums) authors.push_back({author, weight});
  KeepHeaviest(kAuthorsFollowed, authors);
  for (const auto [author, weight] : authors)
    corpus.authors.papers[author].Prefetch();
  for (const auto [author, weight] : authors) {
    for (const PaperIndex paper :
         Newest(corpus.authors.papers[author], kPapersOfEach))
      Add(paper, signal, weight);
  }
}

absl::Span<const PaperIndex> Evidence::Newest(
    absl::Span<const PaperIndex> papers, size_t count) const {
  if (!papers.empty() && papers.back() >= draft.size) {
    papers = papers.first(
        std::lower_bound(papers.begin(), papers.end(), draft.size) -
        papers.begin());
  }
  return papers.last(std::min(count, papers.size()));
}

std::vector<Weighted> Evidence::CitersOf(absl::Span<const Weighted> cited,
                                         size_t each) const {
  std::vector<Weighted> citers;
  Slots places;
  for (const auto [paper, weight] : cited)
    __builtin_prefetch(library.graph.citers(paper).end());
  for (const auto [paper, weight] : cited) {
    for (const PaperIndex citer : Newest(library.graph.citers(paper), each)) {
      if (citer == draft.self) continue;
      const size_t place = places.Add(citer);
      if (place == citers.size()) citers.push_back({citer, 0});
      citers[place].weight += weight;
    }
  }
  Prefetch(citers);
  return citers;
}

float Evidence::Commonness(PaperIndex paper) const {
  const auto citers =
      static_cast<float>(Newest(library.graph.citers(paper), SIZE_MAX).size());
  return std::sqrt(std::sqrt(5 + citers));
}

void Evidence::Couple(std::vector<Weighted>& citers, Signal signal,
                      size_t count) {
  for (auto& [paper, weight] : citers) {
    weight /= std::sqrt(5 + References(paper));
    Add(paper, signal, weight);
    weight *= weight * Freshness(paper, 1000);
  }
  KeepHeaviest(count, citers);
}

float Evidence::Freshness(PaperIndex paper, float days) const {
  // The floor keeps the oldest in order, and sums of them above 0.
  return std::exp(std::clamp((library.graph.day(paper) - draft.today) / days,
                             -20.0F, 0.0F));
}

}  // namespace citecast
