#ifndef CITECAST_CORE_EVENTS_DATES_H_
#define CITECAST_CORE_EVENTS_DATES_H_

#include "absl/time/time.h"

namespace citecast {

// Whether `vague` is only the start of the day, month or year of `precise`, as
// when one source knows less of a date than another.
inline bool IsVaguer(absl::Time vague, absl::Time precise) {
  if (vague >= precise) return false;
  const absl::TimeZone utc = absl::UTCTimeZone();
  const absl::CivilDay day = absl::ToCivilDay(precise, utc);
  return vague == absl::FromCivil(day, utc) ||
         vague == absl::FromCivil(absl::CivilMonth(day), utc) ||
         vague == absl::FromCivil(absl::CivilYear(day), utc);
}

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_DATES_H_
