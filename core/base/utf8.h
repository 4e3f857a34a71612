#ifndef CITECAST_CORE_BASE_UTF8_H_
#define CITECAST_CORE_BASE_UTF8_H_

#include "absl/strings/string_view.h"

namespace citecast {

bool IsUtf8(absl::string_view text);

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_UTF8_H_
