#include "client/formats/time_text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/civil_time.h"
#include "absl/time/clock.h"
#include "absl/types/span.h"
#include "core/base/text.h"

namespace citecast {
namespace {

// In absl::ParseTime()'s notation, for text that went through Simplified().
// Years have four digits, so that no day or month is ever taken for one.
constexpr std::array kPlainDates = {
    "%E4Y-%m-%d", "%E4Y-%m",    "%E4Y/%m/%d",     "%E4Y/%m",   "%m/%E4Y",
    "%m-%E4Y",    "%E4Y.%m.%d", "%E4Y年%m月%d日", "%E4Y年%m月"};
constexpr std::array kNamedDates = {
    "%d %b %E4Y", "%d-%b-%E4Y", "%d/%b/%E4Y",    "%d. %b %E4Y",  "%b %d %E4Y",
    "%b-%d-%E4Y", "%b %E4Y",    "%b-%E4Y",       "%E4Y %b %d",   "%E4Y-%b-%d",
    "%E4Y %b",    "%E4Y-%b",    "%a %d %b %E4Y", "%a %b %d %E4Y"};
constexpr std::array kDayFirstDates = {"%d/%m/%E4Y", "%d-%m-%E4Y",
                                       "%d.%m.%E4Y"};
constexpr std::array kMonthFirstDates = {"%m/%d/%E4Y", "%m-%d-%E4Y",
                                         "%m.%d.%E4Y"};
constexpr std::array kShortNamedDates = {"%d-%b-%y", "%d %b %y", "%b %d %y"};
constexpr std::array kShortDayFirstDates = {"%d/%m/%y", "%d-%m-%y", "%d.%m.%y"};
constexpr std::array kShortMonthFirstDates = {"%m/%d/%y", "%m-%d-%y",
                                              "%m.%d.%y"};
constexpr std::array kShortYearFirstDates = {"%y/%m/%d", "%y-%m-%d"};
constexpr std::array kClocks = {
    "%ET%H:%M:%E*S %Ez", "%ET%H:%M:%E*S",   " %H:%M:%E*S",
    " %H:%M:%E*S %Ez",   " %H:%M:%E*S UTC", " %H:%M:%E*S GMT",
    "%ET%H:%M",          "%ET%H:%M %Ez",    " %H:%M",
    " %H:%M %Ez",        " %I:%M:%S %p",    " %I:%M %p"};

constexpr size_t kMaxTimeBytes = 64;
constexpr absl::string_view kDigits = "0123456789";
constexpr absl::string_view kIsoShape = "0000-00-00T00:00:00Z";
constexpr absl::CivilSecond kEpoch(1970);
constexpr absl::CivilSecond kSpreadsheetEpoch(1899, 12, 30);

absl::Time InUtc(absl::CivilSecond civil) {
  return absl::FromUnixSeconds(civil - kEpoch);
}

// The forms that programs write, for which absl::ParseTime() is too slow.
std::optional<absl::Time> ParseIso(absl::string_view text) {
  const size_t size = text.size();
  if (size != 4 && size != 7 && size != 10 && size != 19 && size != 20) {
    return std::nullopt;
  }
  std::array<int, 7> parts = {0, size < 7 ? 1 : 0, size < 10 ? 1 : 0};
  size_t part = 0;
  for (size_t i = 0; i < size; ++i) {
    if (kIsoShape[i] == '0') {
      if (!absl::ascii_isdigit(text[i])) return std::nullopt;
      parts[part] = parts[part] * 10 + (text[i] - '0');
    } else if (text[i] == kIsoShape[i] || (i == 10 && text[i] == ' ')) {
      ++part;
    } else {
      return std::nullopt;
    }
  }
  const absl::CivilSecond civil(parts[0], parts[1], parts[2], parts[3],
                                parts[4], parts[5]);
  // A part that is out of range carries over into the one before.
  if (civil.month() != parts[1] || civil.day() != parts[2] ||
      civil.hour() != parts[3] || civil.minute() != parts[4]) {
    return std::nullopt;
  }
  return InUtc(civil);
}

std::optional<absl::Time> ParseAs(absl::string_view format,
                                  absl::string_view text) {
  absl::Time time;
  // The bounds keep out "infinite-future", and years such as "-123".
  if (!absl::ParseTime(format, text, &time, nullptr) ||
      time < InUtc(absl::CivilSecond(0)) || time == absl::InfiniteFuture()) {
    return std::nullopt;
  }
  return time;
}

std::optional<absl::Time> ParseAsAny(absl::Span<const char* const> dates,
                                     absl::string_view text) {
  const bool has_clock = absl::StrContains(text, ':');
  for (const absl::string_view date : dates) {
    // A space in a format matches nothing too, which would let "Apr 2001" pass
    // for the 20th of April 2001.
    if (std::count(date.begin(), date.end(), ' ') > 1 &&
        absl::EndsWith(date, "%y") &&
        std::count(text.begin(), text.end(), ' ') < 2) {
      continue;
    }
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

// A two-digit year is the latest that is at most next year.
std::optional<absl::Time> ParseShort(absl::Span<const char* const> dates,
                                     absl::string_view text) {
  const std::optional<absl::Time> time = ParseAsAny(dates, text);
  if (!time) return time;
  const absl::CivilSecond civil = kEpoch + absl::ToUnixSeconds(*time);
  if (civil.year() <= (kEpoch + absl::ToUnixSeconds(absl::Now())).year() + 1) {
    return time;
  }
  return InUtc(absl::CivilSecond(civil.year() - 100, civil.month(), civil.day(),
                                 civil.hour(), civil.minute(), civil.second()));
}

// "Sept. 3rd, 2001" becomes "sep 3 2001".
std::string Simplified(absl::string_view text) {
  std::string simple =
      absl::StrReplaceAll(absl::AsciiStrToLower(text), {{"september", "sep"},
                                                        {"sept", "sep"},
                                                        {", ", " "},
                                                        {" of ", " "},
                                                        {"\u00A0", " "},
                                                        {"\u202F", " "}});
  for (size_t i = 1; i < simple.size(); ++i) {
    const absl::string_view next = absl::string_view(simple).substr(i, 2);
    if (absl::ascii_isalpha(simple[i - 1]) && simple[i] == '.') {
      simple.erase(i, 1);
    } else if (absl::ascii_isdigit(simple[i - 1]) &&
               (next == "st" || next == "nd" || next == "rd" || next == "th")) {
      simple.erase(i, 2);
    }
  }
  return absl::StrReplaceAll(simple, {{"utc", "UTC"}, {"gmt", "GMT"}});
}

TimeReadings Plain(std::optional<absl::Time> time) {
  return {.day_first = time, .month_first = time};
}

// A year, a date without separators or a day number, perhaps with decimals.
TimeReadings ReadNumber(absl::string_view whole, absl::string_view decimals) {
  if (whole.size() == 1 && decimals.size() == 3) {  // A year such as 2,001.
    return Plain(ParseIso(absl::StrCat(whole, decimals)));
  }
  double days = 0;
  if (whole.size() == 5 && whole >= "10000" && whole < "60000" &&
      absl::SimpleAtod(absl::StrCat(whole, ".", decimals, "0"), &days)) {
    TimeReadings readings =
        Plain(InUtc(kSpreadsheetEpoch) +
              absl::Floor(absl::Hours(24) * days + absl::Milliseconds(500),
                          absl::Seconds(1)));
    readings.assumption =
        "a spreadsheet's day numbers, where 36526 is 2000-01-01";
    return readings;
  }
  if (decimals.find_first_not_of('0') != absl::string_view::npos) return {};
  // With fewer digits, the month and the day could not be told apart.
  if (whole.size() == 8) return Plain(ParseAs("%E4Y%m%d", whole));
  return Plain(ParseIso(whole));
}

bool HasReading(const TimeReadings& readings) {
  return readings.day_first || readings.month_first;
}

TimeReadings ReadAnyForm(absl::string_view written) {
  const size_t mark =
      std::min(written.find_first_not_of(kDigits), written.size());
  if (mark == written.size()) return ReadNumber(written, "");
  if ((written[mark] == '.' || written[mark] == ',') &&
      written.find_first_not_of(kDigits, mark + 1) == absl::string_view::npos) {
    return ReadNumber(written.substr(0, mark), written.substr(mark + 1));
  }

  const std::string text = Simplified(written);
  const bool dotted = written[mark] == '.';
  if (const auto time = ParseAsAny(kPlainDates, text)) return Plain(time);
  TimeReadings readings = {.day_first = ParseAsAny(kDayFirstDates, text),
                           .month_first = ParseAsAny(kMonthFirstDates, text),
                           .dotted = dotted};
  if (HasReading(readings)) return readings;
  if (const auto time = ParseAsAny(kNamedDates, text)) return Plain(time);

  readings = Plain(ParseShort(kShortNamedDates, text));
  if (!HasReading(readings)) {
    readings = {
        .day_first = ParseShort(kShortDayFirstDates, text),
        .month_first = ParseShort(kShortMonthFirstDates, text),
        .year_may_lead = mark == 2 && ParseAsAny(kShortYearFirstDates, text),
        .dotted = dotted};
  }
  readings.assumption = "ending in a two-digit year that is at most next year";
  return readings;
}

absl::Status Invalid(absl::string_view field, absl::string_view text,
                     absl::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat(
      field, ": ", Quoted(text.substr(0, kMaxTimeBytes)), " ", reason,
      "; write it like 2001-04-23 or 2001-04-23T15:04:05Z"));
}

}  // namespace

absl::StatusOr<TimeReadings> ReadTime(absl::string_view field,
                                      absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (const auto time = ParseIso(text)) return Plain(time);
  if (text.size() <= kMaxTimeBytes) {
    const TimeReadings readings = ReadAnyForm(text);
    if (HasReading(readings)) return readings;
  }
  return Invalid(field, text, "is not a time");
}

absl::StatusOr<absl::Time> ParseTime(absl::string_view field,
                                     absl::string_view text) {
  const absl::StatusOr<TimeReadings> readings = ReadTime(field, text);
  if (!readings.ok()) return readings.status();
  if (!readings->assumption.empty()) {
    return Invalid(field, text, "is not a time with a four-digit year");
  }
  if (const auto time = readings->Only()) return *time;
  if (readings->dotted) return *readings->day_first;
  return Invalid(field, text,
                 "is ambiguous, as the day or the month may come first");
}

std::string FormatRfc3339(absl::Time time) {
  const int64_t seconds = absl::ToUnixSeconds(time);
  const absl::CivilSecond civil = kEpoch + seconds;
  if (time != absl::FromUnixSeconds(seconds) || civil.year() < 0 ||
      civil.year() > 9999) {
    return absl::FormatTime("%E4Y-%m-%dT%H:%M:%E*SZ", time,
                            absl::UTCTimeZone());
  }
  // Several times as fast as absl::FormatTime().
  std::string text(kIsoShape);
  const auto put = [&text](size_t end, int64_t value) {
    for (; value > 0; value /= 10) text[--end] = '0' + value % 10;
  };
  put(4, civil.year());
  put(7, civil.month());
  put(10, civil.day());
  put(13, civil.hour());
  put(16, civil.minute());
  put(19, civil.second());
  return text;
}

}  // namespace citecast
