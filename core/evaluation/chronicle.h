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

// Leaves each paper citing earlier ones only. `events` are papers, one for
// each, in time order, that cite each other by their own ids.
Chronicled Chronicle(std::vector<Event> events);

}  // namespace citecast

#endif  // CITECAST_CORE_EVALUATION_CHRONICLE_H_
