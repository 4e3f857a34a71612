#include "client/formats/time_text.h"

#include <array>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "core/base/text.h"

namespace citecast {
namespace {

// In absl::ParseTime()'s notation. Years have four digits, so that no day or
// month is ever taken for one.
constexpr std::array kPlainDates = {
    "%E4Y-%m-%d",  "%E4Y",       "%E4Y-%m",    "%E4Y/%m/%d",    "%E4Y/%m",
    "%m/%E4Y",     "%E4Y.%m.%d", "%d.%m.%E4Y", "%d %b %E4Y",    "%d-%b-%E4Y",
    "%b %d, %E4Y", "%b %d %E4Y", "%b %E4Y",    "%a, %d %b %E4Y"};
constexpr std::array kDayFirstDates = {"%d/%m/%E4Y", "%d-%m-%E4Y"};
constexpr std::array kMonthFirstDates = {"%m/%d/%E4Y", "%m-%d-%E4Y"};
constexpr std::array kClocks = {
    "%ET%H:%M:%E*S %Ez", "%ET%H:%M:%E*S",   " %H:%M:%E*S",
    " %H:%M:%E*S %Ez",   " %H:%M:%E*S UTC", " %H:%M:%E*S GMT",
    "%ET%H:%M",          "%ET%H:%M %Ez",    " %H:%M",
    " %H:%M %Ez",        " %I:%M:%S %p",    " %I:%M %p"};

constexpr size_t kMaxTimeBytes = 64;

std::optional<absl::Time> ParseAs(absl::string_view format,
                                  absl::string_view text) {
  absl::Time time;
  if (!absl::ParseTime(format, text, &time, nullptr)) return std::nullopt;
  return time;
}

std::optional<absl::Time> ParseAsAny(absl::Span<const char* const> dates,
                                     absl::string_view text) {
  const bool has_clock = absl::StrContains(text, ':');
  for (const absl::string_view date : dates) {
    if (!has_clock) {
      if (const auto time = ParseAs(date, text)) return time;
    } else if (absl::StrContains(date, "%d")) {
      for (const char* clock : kClocks) {
        if (const auto time = ParseAs(absl::StrCat(date, clock), text)) {
          return time;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<absl::Time> ParseTime(absl::string_view field,
                                     absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const auto invalid = [&](absl::string_view reason) {
    return absl::InvalidArgumentError(absl::StrCat(
        field, ": ", Quoted(text.substr(0, kMaxTimeBytes)), " ", reason,
        "; write it like 2001-04-23 or 2001-04-23T15:04:05Z"));
  };
  if (text.size() > kMaxTimeBytes) return invalid("is not a time");
  if (const auto time = ParseAsAny(kPlainDates, text)) return *time;
  // With fewer digits, the month and the day could not be told apart.
  if (text.size() == 8) {
    if (const auto time = ParseAs("%E4Y%m%d", text)) return *time;
  }

  const auto day_first = ParseAsAny(kDayFirstDates, text);
  const auto month_first = ParseAsAny(kMonthFirstDates, text);
  if (day_first && month_first && *day_first != *month_first) {
    return invalid("is ambiguous, as the day or the month may come first");
  }
  if (day_first) return *day_first;
  if (month_first) return *month_first;
  return invalid("is not a time");
}

std::string FormatRfc3339(absl::Time time) {
  return absl::FormatTime("%E4Y-%m-%dT%H:%M:%E*SZ", time, absl::UTCTimeZone());
}

}  // namespace citecast
