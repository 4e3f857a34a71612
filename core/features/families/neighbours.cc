// Whether recent papers like the draft cite the candidate.

#include <cmath>

#include "core/features/family.h"

namespace citecast {
namespace {

constexpr size_t kNear = 20;
constexpr size_t kWide = 200;
constexpr size_t kDistant = 400;

void Gather(Evidence& evidence) {
  std::vector<Weighted>& neighbours = evidence.neighbours;
  evidence.FindSimilar();  // The words family may be switched off.
  for (const auto [paper, cosine] : evidence.similar)
    neighbours.push_back({paper, cosine});
  evidence.Prefetch(neighbours);
  std::erase_if(neighbours, [&](const Weighted& neighbour) {
    return evidence.References(neighbour.paper) == 0;
  });
  for (auto& [paper, weight] : neighbours)
    weight *= evidence.Freshness(paper, 1500);
  KeepHeaviest(kDistant, neighbours);
  evidence.VoteByExposure(neighbours, kDistantVotes);
  KeepHeaviest(kWide, neighbours);
  if (neighbours.empty()) return;

  std::vector<Weighted> sharp = neighbours;
  float sum = 0;
  for (Weighted& voter : sharp) {
    sum += voter.weight = std::pow(voter.weight / neighbours[0].weight, 3.0F);
  }
  for (size_t rank = 0; rank < neighbours.size(); ++rank) {
    const auto [paper, weight] = neighbours[rank];
    if (rank < kNear) evidence.Vote(paper, kNearVotes, weight);
    evidence.Vote(paper, kWideVotes,
                  weight / std::sqrt(evidence.References(paper)));
    evidence.Vote(paper, kSharpVotes, sharp[rank].weight / sum);
    evidence.Vote(paper, kFreshVotes, weight * evidence.Freshness(paper, 200));
  }
  evidence.VoteByExposure(sharp, kExposedVotes);
}

}  // namespace

FamilyDefinition NeighboursFamily() {
  using enum Feature::Shape;
  return {
      Family::kNeighbours,
      [](const Knowledge& known) { return known.content >= Knowledge::kTitle; },
      Gather,
      {
          {"near_votes", 0, kLog, kNearVotes, 20},
          {"wide_votes", 0, kLog, kWideVotes, 200},
          {"sharp_votes", 0, kLog, kSharpVotes, 20},
          {"fresh_votes", 0, kLog, kFreshVotes, 50},
          {"exposed_votes", 0, kLog, kExposedVotes, 300},
          {"exposed_share", 0, kLinear, kExposedVotes, 3},
          {"distant_votes", 0, kLog, kDistantVotes, 1000},
          Product("votes_when_cited", 0, "exposed_votes", "cited_730_days"),
          Product("votes_by_age", 0, "exposed_votes", "log_age"),
          Product("votes_when_close", 0, "exposed_votes", "closeness"),
      }};
}

}  // namespace citecast
