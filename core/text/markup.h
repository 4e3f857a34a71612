#ifndef CITECAST_CORE_TEXT_MARKUP_H_
#define CITECAST_CORE_TEXT_MARKUP_H_

#include <string>

#include "absl/strings/string_view.h"

namespace citecast {

// Leaves the words of a text that may hold HTML, XML or TeX. Accent commands
// and entities give their bare letter, and other commands their name.
std::string StripMarkup(absl::string_view text);

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_MARKUP_H_
