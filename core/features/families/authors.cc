// Whether the draft's authors wrote the candidate, cited it, or know its
// authors.

#include <cmath>

#include "core/features/family.h"

namespace citecast {
namespace {

constexpr size_t kAuthorsRead = 20;
constexpr size_t kPapersEach = 100;
constexpr size_t kOwnVoters = 150;
constexpr size_t kClosest = 20;  // Of those, for the wider circle.
constexpr size_t kCircleEach = 30;

// The papers of co-authors, of authors whom they cite, and that cite them.
void GatherCircle(Evidence& evidence) {
  const auto closest = absl::MakeSpan(evidence.own).subspan(0, kClosest);
  evidence.AddToAuthorsOf(closest, kColleague);
  for (const auto [paper, weight] : evidence.CitersOf(closest, kCircleEach)) {
    evidence.Add(paper, kCitesAuthors, weight);
  }
  std::vector<Weighted> cited;
  for (size_t slot = 0; slot < evidence.candidates().size(); ++slot) {
    if (const float habit = evidence.at(slot, kAptHabit); habit > 0)
      cited.push_back({evidence.candidates()[slot], habit});
  }
  KeepHeaviest(200, cited);
  evidence.AddToAuthorsOf(cited, kFavoured);
}

void Gather(Evidence& evidence) {
  const auto authors =
      absl::MakeSpan(evidence.draft.authors).subspan(0, kAuthorsRead);
  std::vector<Weighted>& own = evidence.own;
  for (const Author author : authors) {
    for (const PaperIndex paper :
         evidence.Newest(evidence.corpus.authors.papers[author], kPapersEach)) {
      if (paper == evidence.draft.self) continue;
      if (evidence.Get(paper, kSharedAuthors) == 0) own.push_back({paper, 0});
      evidence.Add(paper, kSharedAuthors,
                   1 / static_cast<float>(authors.size()));
    }
  }
  evidence.Prefetch(own);
  // The nearer in authors, time and words, the more a paper foretells the
  // draft.
  for (auto& [paper, weight] : own) {
    const float likeness = 0.1F + 10 * evidence.Get(paper, kCosine);
    weight = std::sqrt(evidence.Get(paper, kSharedAuthors)) *
             evidence.Freshness(paper, 700) * likeness;
    evidence.Add(paper, kOwnLikeness, weight);
  }
  KeepHeaviest(kOwnVoters, own);
  for (const auto [paper, weight] : own) {
    evidence.Vote(paper, kHabit, 1);
    evidence.Vote(
        paper, kFreshHabit,
        evidence.Get(paper, kSharedAuthors) * evidence.Freshness(paper, 300));
    evidence.Vote(paper, kAptHabit, weight * weight / own[0].weight);
  }
  GatherCircle(evidence);
}

}  // namespace

FamilyDefinition AuthorsFamily() {
  using enum Feature::Shape;
  return {
      Family::kAuthors,
      [](const Knowledge& known) { return known.authors; },
      Gather,
      {
          {"shares_author", 0.5, kAny, kSharedAuthors},
          {"shared_authors", 0, kLinear, kSharedAuthors},
          {"own_likeness", 0, kLog, kOwnLikeness, 10},
          {"cited_before", 0.5, kAny, kHabit},
          {"habit", 0, kLog, kHabit},
          {"fresh_habit", 0, kLog, kFreshHabit, 10},
          {"apt_habit", 0, kLog, kAptHabit, 30},
          {"by_colleague", 0, kLog, kColleague, 30},
          {"cites_authors", 0, kLog, kCitesAuthors, 30},
          {"by_favoured_author", 0, kLog, kFavoured, 5},
          Product("favoured_while_new", 0, "by_favoured_author",
                  "new_180_days"),
          Product("favoured_when_cited", 0, "by_favoured_author",
                  "cited_730_days"),
          Product("own_when_cited", 0, "shares_author", "cited_730_days"),
          Product("own_by_age", 0, "shares_author", "log_age"),
          Product("own_when_close", 0, "shares_author", "closeness"),
          Product("own_and_cited_before", 0, "shares_author", "cited_before"),
          Product("habit_when_cited", 0, "cited_before", "cited_730_days"),
          Product("habit_with_votes", 0, "cited_before", "exposed_votes"),
          Product("habit_when_close", 0, "cited_before", "closeness"),
          Product("apt_habit_with_votes", 0, "apt_habit", "exposed_votes"),
      }};
}

}  // namespace citecast
