#ifndef CITECAST_CORE_BASE_TEXT_H_
#define CITECAST_CORE_BASE_TEXT_H_

#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace citecast {

// A user's text as it goes into a message: in quotes, with controls escaped.
inline std::string Quoted(absl::string_view text) {
  return absl::StrCat("\"", absl::Utf8SafeCEscape(text), "\"");
}

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_TEXT_H_
