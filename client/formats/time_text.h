#ifndef CITECAST_CLIENT_FORMATS_TIME_TEXT_H_
#define CITECAST_CLIENT_FORMATS_TIME_TEXT_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace citecast {

// Reads a time as people write it: RFC 3339, or a date with or without a time
// of day, a month, or a year. Without a zone it is UTC, and what is left out
// is the earliest. A date that reads two ways, such as 03/04/2001, is an error
// of the form "field: reason".
absl::StatusOr<absl::Time> ParseTime(absl::string_view field,
                                     absl::string_view text);

// In UTC, with a fraction of a second only if there is one.
std::string FormatRfc3339(absl::Time time);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TIME_TEXT_H_
