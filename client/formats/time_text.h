#ifndef CITECAST_CLIENT_FORMATS_TIME_TEXT_H_
#define CITECAST_CLIENT_FORMATS_TIME_TEXT_H_

#include <optional>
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

// What a written time may mean. It has at least one reading.
struct TimeReadings {
  // The order of the day and the month makes no difference.
  bool IsPlain() const { return day_first == month_first && !year_may_lead; }
  // The time, if the text allows just one.
  std::optional<absl::Time> Only() const {
    if (IsPlain()) return day_first;
    if (year_may_lead || (day_first && month_first)) return std::nullopt;
    return day_first ? day_first : month_first;
  }

  std::optional<absl::Time> day_first;
  std::optional<absl::Time> month_first;
  bool year_may_lead = false;  // As in 23/04/01.
  bool dotted = false;  // As in 03.04.2001, where by custom the day is first.
  // What was taken for granted, to follow "read as"; usually empty.
  absl::string_view assumption;
};

// Like ParseTime(), but leaves it to the caller to choose a reading. Also takes
// what spreadsheets write: two-digit years and day numbers.
absl::StatusOr<TimeReadings> ReadTime(absl::string_view field,
                                      absl::string_view text);

// In UTC, with a fraction of a second only if there is one.
std::string FormatRfc3339(absl::Time time);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TIME_TEXT_H_
