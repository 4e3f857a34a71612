// The families' evidence for a paper, on one scale, so that it can be summed.
// One good reason to cite is nearly as good as several, which the log of a sum
// can say and a sum of logs cannot.

#ifndef CITECAST_CORE_FEATURES_POOL_H_
#define CITECAST_CORE_FEATURES_POOL_H_

#include <cmath>

#include "core/events/settings.h"
#include "core/features/evidence.h"

namespace citecast {

struct Pool {
  // One family's part, for a candidate.
  static Pool Of(Family family, const Evidence& evidence, size_t slot) {
    const auto get = [&](Signal signal) { return evidence.at(slot, signal); };
    switch (family) {
      case Family::kWords:
        return {0, get(kCloseness)};
      case Family::kNeighbours:
        return {get(kExposedVotes) + get(kDistantVotes), 0};
      case Family::kAuthors:
        return {0.3F * std::sqrt(get(kAptHabit)),
                0.1F * get(kSharedAuthors) + 0.3F * get(kOwnLikeness)};
      case Family::kCoCitation:
        return {get(kLikelyExposed) / 2, 3 * get(kLikelyCoupled)};
      case Family::kReferences:
        return {get(kExposedCoCited), 2 * get(kCoupled)};
      default:
        return {};
    }
  }

  Pool operator+(const Pool& other) const {
    return {votes + other.votes, likeness + other.likeness};
  }
  // What the other families' evidence is worth beside known references.
  Pool Discounted() const { return {votes / 4, likeness / 2}; }

  // Both as one number. A new paper has had no time for votes, so its likeness
  // counts for more.
  float Promise(const Evidence& evidence, size_t slot,
                bool with_references) const {
    if (likeness == 0) return votes;
    const float fresh = evidence.Freshness(evidence.candidates()[slot], 300);
    return votes +
           likeness * (with_references ? 0.2F + fresh : 0.3F + 2 * fresh);
  }

  float votes = 0;     // That papers like the draft cite it.
  float likeness = 0;  // That it is like the draft.
};

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_POOL_H_
