#ifndef CITECAST_CLIENT_FORMATS_JSON_LINES_WRITER_H_
#define CITECAST_CLIENT_FORMATS_JSON_LINES_WRITER_H_

#include <string>

#include "core/events/event.h"

namespace citecast {

// Appends a line that ReadRecords() reads back as the same paper. Empty
// fields are left out, except for `references`. If the paper has gathered more
// references or aliases than one event may carry, they follow on more lines.
void AppendJsonLine(const PaperEvent& paper, std::string& text);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_LINES_WRITER_H_
