#ifndef CITECAST_CORE_EVALUATION_CHRONICLE_H_
#define CITECAST_CORE_EVALUATION_CHRONICLE_H_

#include <cstdint>
#include <vector>

#include "core/events/event.h"

namespace citecast {

struct Chronicled {
  std::vector<PaperEvent> papers;
  uint64_t unknown_references = 0;  // To papers that have no record.
};

// Turns papers and citations into one record for each paper, in time order,
// citing earlier papers only. A record without a time takes that of the one
// before it, and equal times keep their order.
Chronicled Chronicle(std::vector<Event> events);

}  // namespace citecast

#endif  // CITECAST_CORE_EVALUATION_CHRONICLE_H_
