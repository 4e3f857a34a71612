#ifndef CITECAST_CORE_EVALUATION_CHRONICLE_H_
#define CITECAST_CORE_EVALUATION_CHRONICLE_H_

#include <vector>

#include "core/events/event.h"

namespace citecast {

// Turns papers and citations into one record for each paper, in time order,
// citing earlier papers only. A record without a time takes that of the one
// before it, and equal times keep their order.
std::vector<PaperEvent> Chronicle(std::vector<Event> events);

}  // namespace citecast

#endif  // CITECAST_CORE_EVALUATION_CHRONICLE_H_
