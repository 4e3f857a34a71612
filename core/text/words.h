// From raw text to words, and from words to stems. Thread-safe.

#ifndef CITECAST_CORE_TEXT_WORDS_H_
#define CITECAST_CORE_TEXT_WORDS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace citecast {

// Visits the words of UTF-8 text, in lower case. HTML, XML and TeX markup is
// passed over, and scripts without spaces are split by dictionary.
void ForEachWord(absl::string_view text,
                 absl::FunctionRef<void(absl::string_view)> visit);

// A word without its accents.
std::string Unaccented(absl::string_view word);

// What a word has in common with its other forms: the English stem, without
// accents. Empty for a word that says nothing of a subject.
std::string StemOf(absl::string_view word);

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_WORDS_H_
