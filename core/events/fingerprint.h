#ifndef CITECAST_CORE_EVENTS_FINGERPRINT_H_
#define CITECAST_CORE_EVENTS_FINGERPRINT_H_

#include <array>
#include <cstdint>
#include <optional>

#include "core/events/event.h"

namespace citecast {

// 128 bits, so that no two different events ever share one in practice.
using Fingerprint = std::array<uint64_t, 2>;

// Identifies what an event says, the same in every process. How it is learned
// from, `force` and the time of receipt play no part. Empty for an event that
// is never a duplicate.
std::optional<Fingerprint> FingerprintOf(const Event& event);

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_FINGERPRINT_H_
