#include "client/formats/json_lines_reader.h"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

using Json = simdjson::dom::element;

enum Key {
  kId,
  kTitle,
  kAbstract,
  kAuthors,
  kReferences,
  kTopics,
  kAliases,
  kTime,
  kCiter,
  kCited
};
constexpr std::array<absl::string_view, 10> kKeyNames = {
    "id",     "title",   "abstract", "authors", "references",
    "topics", "aliases", "time",     "citer",   "cited"};
// A record's values by key. Those that are null or "" count as absent.
using Fields = std::array<std::optional<Json>, kKeyNames.size()>;

constexpr size_t kMaxUnknownKeys = 20;
constexpr size_t kMaxUnknownKeyBytes = 64;

absl::Status Invalid(Key key, absl::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat(kKeyNames[key], ": ", reason));
}

absl::string_view ToAbsl(std::string_view text) {
  return {text.data(), text.size()};
}

bool IsBlank(Json value) {
  return value.is_null() ||
         (value.is_string() && value.get_string_length().value_unsafe() == 0);
}

absl::StatusOr<Fields> FindFields(simdjson::dom::object record,
                                  std::set<std::string>& unknown_keys) {
  Fields fields;
  for (const auto [spelling, value] : record) {
    const absl::string_view name = absl::StripAsciiWhitespace(ToAbsl(spelling));
    const auto* known = std::find_if(
        kKeyNames.begin(), kKeyNames.end(), [name](absl::string_view key) {
          return key.size() == name.size() && absl::EqualsIgnoreCase(key, name);
        });
    if (known == kKeyNames.end()) {
      if (unknown_keys.size() < kMaxUnknownKeys) {
        unknown_keys.emplace(name.substr(0, kMaxUnknownKeyBytes));
      }
    } else if (!IsBlank(value)) {
      const auto key = static_cast<Key>(known - kKeyNames.begin());
      if (fields[key]) return Invalid(key, "given twice");
      fields[key] = value;
    }
  }
  return fields;
}

// Whole numbers stand for their digits. Others are refused, because the digits
// of an id such as 0704.0010 are gone once it is a number.
absl::StatusOr<std::string> ToText(Key key, Json value) {
  if (value.is_string()) return std::string(value.get_string().value_unsafe());
  if (value.is_int64()) return absl::StrCat(value.get_int64().value_unsafe());
  if (value.is_uint64()) return absl::StrCat(value.get_uint64().value_unsafe());
  if (value.is_double()) {
    const double number = value.get_double().value_unsafe();
    if (std::abs(number) < 0x1p53 && number == std::trunc(number)) {
      return absl::StrCat(static_cast<int64_t>(number));
    }
  }
  return Invalid(key, "must be text in quotes, or a whole number");
}

absl::StatusOr<float> ToProportion(Json value) {
  double number = 0;
  const bool read =
      value.is_string()
          ? absl::SimpleAtod(ToAbsl(value.get_string().value_unsafe()), &number)
          : value.get(number) == simdjson::SUCCESS;
  if (!read || std::abs(number) > std::numeric_limits<float>::max()) {
    return Invalid(kTopics, "a proportion must be a number, such as 0.25");
  }
  return static_cast<float>(number);
}

absl::StatusOr<simdjson::dom::array> ToList(Key key, Json value) {
  if (!value.is_array()) return Invalid(key, "must be a list in [brackets]");
  return value.get_array().value_unsafe();
}

// Each Read() leaves its result alone if the field is absent.

absl::Status Read(const Fields& fields, Key key, std::string& text) {
  if (!fields[key]) return absl::OkStatus();
  ASSIGN_OR_RETURN(text, ToText(key, *fields[key]));
  return absl::OkStatus();
}

absl::Status Read(const Fields& fields, Key key,
                  std::optional<absl::Time>& time) {
  if (!fields[key]) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string text, ToText(key, *fields[key]));
  ASSIGN_OR_RETURN(time, ParseTime(kKeyNames[key], text));
  return absl::OkStatus();
}

absl::Status Read(const Fields& fields, Key key,
                  std::vector<std::string>& texts) {
  if (!fields[key]) return absl::OkStatus();
  ASSIGN_OR_RETURN(const simdjson::dom::array list, ToList(key, *fields[key]));
  texts.reserve(list.size());
  for (const Json value : list) {
    if (IsBlank(value)) continue;
    ASSIGN_OR_RETURN(texts.emplace_back(), ToText(key, value));
  }
  return absl::OkStatus();
}

absl::Status Read(const Fields& fields, Key key, std::vector<float>& shares) {
  if (!fields[key]) return absl::OkStatus();
  ASSIGN_OR_RETURN(const simdjson::dom::array list, ToList(key, *fields[key]));
  shares.reserve(list.size());
  for (const Json value : list) {
    ASSIGN_OR_RETURN(shares.emplace_back(), ToProportion(value));
  }
  return absl::OkStatus();
}

absl::StatusOr<Event> ToPaper(const Fields& fields) {
  if (!fields[kId]) {
    return Invalid(
        kId,
        "missing; a paper needs an id, and a citation needs citer and cited");
  }
  PaperEvent paper;
  RETURN_IF_ERROR(Read(fields, kId, paper.id));
  RETURN_IF_ERROR(Read(fields, kTime, paper.time));
  RETURN_IF_ERROR(Read(fields, kTitle, paper.title));
  RETURN_IF_ERROR(Read(fields, kAbstract, paper.abstract));
  RETURN_IF_ERROR(Read(fields, kAuthors, paper.authors));
  RETURN_IF_ERROR(Read(fields, kReferences, paper.references));
  RETURN_IF_ERROR(Read(fields, kTopics, paper.topics));
  RETURN_IF_ERROR(Read(fields, kAliases, paper.aliases));
  return Event{.kind = std::move(paper)};
}

absl::StatusOr<Event> ToCitation(const Fields& fields) {
  for (const Key key :
       {kId, kTitle, kAbstract, kAuthors, kReferences, kTopics, kAliases}) {
    if (fields[key])
      return Invalid(
          key,
          "belongs to a paper, but citer or cited makes this line a citation");
  }
  CitationEvent citation;
  RETURN_IF_ERROR(Read(fields, kCiter, citation.citer));
  RETURN_IF_ERROR(Read(fields, kCited, citation.cited));
  RETURN_IF_ERROR(Read(fields, kTime, citation.time));
  return Event{.kind = std::move(citation)};
}

}  // namespace

struct JsonLinesReader::Parser : simdjson::dom::parser {};

JsonLinesReader::JsonLinesReader(LineReader& lines)
    : lines_(lines), parser_(std::make_unique<Parser>()) {}

JsonLinesReader::~JsonLinesReader() = default;

absl::StatusOr<std::optional<Event>> JsonLinesReader::Next() {
  while (true) {
    ASSIGN_OR_RETURN(const std::optional<LineReader::Line> line, lines_.Next());
    if (!line) return std::nullopt;
    if (!line->too_long && absl::StripAsciiWhitespace(line->text).empty()) {
      continue;
    }
    absl::StatusOr<Event> event = Parse(*line);
    if (event.ok()) return *std::move(event);
    return Event{.kind = MalformedEvent{std::string(event.status().message())}};
  }
}

absl::StatusOr<Event> JsonLinesReader::Parse(const LineReader::Line& line) {
  if (line.too_long) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the line is over the limit of ", kMaxLineBytes, " bytes"));
  }
  simdjson::dom::object record;
  const simdjson::error_code error =
      parser_->parse(line.text.data(), line.text.size()).get(record);
  if (error == simdjson::UTF8_ERROR) {
    return absl::InvalidArgumentError(
        "the line is not UTF-8: save the file as UTF-8");
  }
  if (error != simdjson::SUCCESS) {
    return absl::InvalidArgumentError(absl::StrCat(
        "each line must be one JSON object. ", simdjson::error_message(error)));
  }
  ASSIGN_OR_RETURN(const Fields fields, FindFields(record, unknown_keys_));
  ASSIGN_OR_RETURN(Event event, fields[kCiter] || fields[kCited]
                                    ? ToCitation(fields)
                                    : ToPaper(fields));
  RETURN_IF_ERROR(Validate(event));
  return event;
}

}  // namespace citecast
