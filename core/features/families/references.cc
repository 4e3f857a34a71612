// Whether the candidate goes with the references that the draft is known to
// have.

#include <cmath>

#include "core/features/family.h"
#include "core/features/pool.h"

namespace citecast {
namespace {

constexpr size_t kKnownRead = 100;
constexpr size_t kCitersEach = 300;
constexpr size_t kPeers = 250;

void Gather(Evidence& evidence) {
  const auto references =
      evidence.Newest(evidence.draft.references, kKnownRead);
  const float share = 1 / std::sqrt(static_cast<float>(references.size()));
  std::vector<Weighted> known;
  for (const PaperIndex paper : references) {
    evidence.Vote(paper, kCitedByKnown, share);
    known.push_back({paper, share / evidence.Commonness(paper)});
  }

  std::vector<Weighted>& peers = evidence.peers =
      evidence.CitersOf(known, kCitersEach);
  for (const auto [paper, weight] : peers)
    evidence.Add(paper, kCitesKnown, weight);
  evidence.Couple(peers, kCoupled, kPeers);
  std::vector<Weighted> apt = peers;
  for (auto& [paper, weight] : apt) {
    evidence.Vote(paper, kCoCited, std::sqrt(weight));
    evidence.Vote(paper, kCloseCoCited, weight * weight / peers[0].weight);
    weight *= 1 + 30 * evidence.Get(paper, kCosine) +
              5 * evidence.Get(paper, kSharedAuthors);
    evidence.Vote(paper, kAptCoCited, weight);
  }
  evidence.VoteByExposure(apt, kExposedCoCited);
  for (size_t slot = 0; slot < evidence.candidates().size(); ++slot) {
    const Pool others{evidence.at(slot, kLikelihood),
                      evidence.at(slot, kLikeness)};
    const Pool pool =
        Pool::Of(Family::kReferences, evidence, slot) + others.Discounted();
    evidence.at(slot, kKnownLikelihood) = pool.votes;
    evidence.at(slot, kKnownPromise) =
        pool.Promise(evidence, slot, /*with_references=*/true);
  }
}

}  // namespace

FamilyDefinition ReferencesFamily() {
  using enum Feature::Shape;
  return {
      Family::kReferences,
      [](const Knowledge& known) { return known.references; },
      Gather,
      {
          {"co_cited", 0, kLog, kCoCited, 30},
          {"close_co_cited", 0, kLog, kCloseCoCited, 200},
          {"apt_co_cited", 0, kLog, kAptCoCited, 200},
          {"exposed_co_cited", 0, kLog, kExposedCoCited, 300},
          {"exposed_co_share", 0, kLinear, kExposedCoCited, 3},
          {"cited_by_known", 0, kLog, kCitedByKnown, 5},
          {"cites_known", 0, kLog, kCitesKnown, 10},
          {"coupled", 0, kLog, kCoupled, 100},
          {"any_co_votes", 0, kLog, kKnownLikelihood, 300},
          {"known_promise", 1.7, kLog, kKnownPromise, 300},
          Product("known_promise_squared", 0, "known_promise", "known_promise"),
          Product("any_co_votes_squared", 0, "any_co_votes", "any_co_votes"),
          Product("co_votes_and_likeness", 0, "any_co_votes", "any_likeness"),
          Product("known_coupled_squared", 0, "coupled", "coupled"),
          Product("known_coupled_while_new", 0, "coupled", "new_180_days"),
          Product("known_coupled_when_cited", 0, "coupled", "cited_730_days"),
          Product("known_coupled_when_close", 0, "coupled", "closeness"),
          Product("coupled_and_co_cited", 0, "coupled", "exposed_co_cited"),
          Product("co_cited_when_cited", 0, "exposed_co_cited",
                  "cited_730_days"),
          Product("co_cited_with_votes", 0, "exposed_co_cited",
                  "exposed_votes"),
          Product("co_cited_when_close", 0, "exposed_co_cited", "closeness"),
          Product("co_cited_before", 0, "exposed_co_cited", "cited_before"),
          Product("co_cited_own", 0, "exposed_co_cited", "shares_author"),
      }};
}

}  // namespace citecast
