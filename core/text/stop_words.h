#ifndef CITECAST_CORE_TEXT_STOP_WORDS_H_
#define CITECAST_CORE_TEXT_STOP_WORDS_H_

#include "absl/strings/string_view.h"

namespace citecast {

// Whether a lower-case word is English grammar, or the name of a TeX command
// that only formats.
bool IsStopWord(absl::string_view word);

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_STOP_WORDS_H_
