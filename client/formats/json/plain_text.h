#ifndef CITECAST_CLIENT_FORMATS_JSON_PLAIN_TEXT_H_
#define CITECAST_CLIENT_FORMATS_JSON_PLAIN_TEXT_H_

#include <string>

#include "absl/strings/string_view.h"

namespace citecast {

// Text for display, from text that may hold HTML or JATS: without tags, with
// entities decoded and single spaces. A "<" or "&" that starts neither stays.
std::string PlainText(absl::string_view text);

// Also drops headings, such as "Abstract".
std::string PlainAbstract(absl::string_view text);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_PLAIN_TEXT_H_
