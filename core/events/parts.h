#ifndef CITECAST_CORE_EVENTS_PARTS_H_
#define CITECAST_CORE_EVENTS_PARTS_H_

#include <vector>

#include "core/events/event.h"

namespace citecast {

// Whether the paper is within the limits on one event, and on one request.
bool FitsOneEvent(const PaperEvent& paper);

// The paper's facts, then its aliases and references, in parts that each fit.
std::vector<PaperEvent> SplitIntoEvents(const PaperEvent& paper);

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_PARTS_H_
