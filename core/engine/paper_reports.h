#ifndef CITECAST_CORE_ENGINE_PAPER_REPORTS_H_
#define CITECAST_CORE_ENGINE_PAPER_REPORTS_H_

#include "core/events/event.h"
#include "core/graph/library.h"

namespace citecast {

// A paper's ids, date, title and authors.
PaperEvent HeadingOf(const Library& library, PaperIndex paper);

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_PAPER_REPORTS_H_
