// Whether the candidate goes with the references that the draft most likely
// has, judging by its neighbours and its authors.

#include <cmath>

#include "core/features/family.h"
#include "core/features/pool.h"

namespace citecast {
namespace {

constexpr size_t kLikely = 30;
constexpr size_t kCitersEach = 100;
constexpr size_t kPeers = 150;

void Gather(Evidence& evidence) {
  std::vector<Weighted> likely;
  for (size_t slot = 0; slot < evidence.candidates().size(); ++slot) {
    const float weight = evidence.at(slot, kExposedVotes) +
                         2 * evidence.at(slot, kCosine) +
                         0.15F * std::sqrt(evidence.at(slot, kAptHabit)) +
                         0.2F * evidence.at(slot, kOwnLikeness);
    if (weight > 0) likely.push_back({evidence.candidates()[slot], weight});
  }
  KeepHeaviest(kLikely, likely);
  float sum = 0;
  for (const auto [paper, weight] : likely) sum += weight;
  for (auto& [paper, weight] : likely) {
    evidence.Vote(paper, kLikelyCitedBy, weight / sum);
    weight /= sum * evidence.Commonness(paper);
  }

  std::vector<Weighted>& peers = evidence.likely_peers =
      evidence.CitersOf(likely, kCitersEach);
  evidence.Couple(peers, kLikelyCoupled, kPeers);
  for (const auto [paper, weight] : peers)
    evidence.Vote(paper, kLikelyCoCited, weight);
  evidence.VoteByExposure(peers, kLikelyExposed);

  for (size_t slot = 0; slot < evidence.candidates().size(); ++slot) {
    const auto part = [&](Family family) {
      return Pool::Of(family, evidence, slot);
    };
    const Pool pool = part(Family::kWords) + part(Family::kNeighbours) +
                      part(Family::kAuthors) + part(Family::kCoCitation);
    evidence.at(slot, kLikelihood) = pool.votes;
    evidence.at(slot, kLikeness) = pool.likeness;
    evidence.at(slot, kPromise) =
        pool.Promise(evidence, slot, /*with_references=*/false);
  }
}

}  // namespace

FamilyDefinition CoCitationFamily() {
  using enum Feature::Shape;
  return {
      Family::kCoCitation,
      [](const Knowledge& known) {
        return known.authors || known.content >= Knowledge::kTitle;
      },
      Gather,
      {
          {"likely_co_cited", 0, kLog, kLikelyCoCited, 3000},
          {"likely_exposed", 0, kLog, kLikelyExposed, 200},
          {"likely_coupled", 0, kLog, kLikelyCoupled, 300},
          {"likely_cited_by", 0, kLog, kLikelyCitedBy, 30},
          {"any_votes", 0, kLog, kLikelihood, 300},
          {"any_likeness", 0, kLog, kLikeness, 300},
          {"promise", 1.6, kLog, kPromise, 300},
          Product("promise_squared", 0, "promise", "promise"),
          Product("promise_when_cited", 0, "promise", "cited_730_days"),
          Product("any_votes_squared", 0, "any_votes", "any_votes"),
          Product("any_likeness_squared", 0, "any_likeness", "any_likeness"),
          Product("any_votes_and_likeness", 0, "any_votes", "any_likeness"),
          Product("any_votes_when_cited", 0, "any_votes", "cited_730_days"),
          Product("any_likeness_by_age", 0, "any_likeness", "log_age"),
          Product("coupled_while_new", 0, "likely_coupled", "new_180_days"),
          Product("coupled_when_cited", 0, "likely_coupled", "cited_730_days"),
          Product("coupled_when_close", 0, "likely_coupled", "closeness"),
          Product("likely_with_votes", 0, "likely_exposed", "exposed_votes"),
          Product("likely_when_cited", 0, "likely_exposed", "cited_730_days"),
      }};
}

}  // namespace citecast
