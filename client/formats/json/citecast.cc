// The product's own records: papers and citations.

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/formats/json/source.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

using Value = simdjson::dom::element;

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
  kCited,
  kCiting,
  kDate,
  kYear
};
constexpr std::array<absl::string_view, 13> kKeyNames = {
    "id",   "title", "abstract", "authors", "references", "topics", "aliases",
    "time", "citer", "cited",    "citing",  "date",       "year"};
// A record's values by key. Those that are null or "" count as absent.
using Fields = std::array<std::optional<Value>, kKeyNames.size()>;

absl::Status Invalid(Key key, absl::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat(kKeyNames[key], ": ", reason));
}

absl::string_view ToAbsl(std::string_view text) {
  return {text.data(), text.size()};
}

bool IsBlank(Value value) {
  return value.is_null() ||
         (value.is_string() && value.get_string_length().value_unsafe() == 0);
}

absl::StatusOr<Fields> FindFields(
    simdjson::dom::object record,
    std::vector<absl::string_view>& unknown_keys) {
  Fields fields;
  for (const auto [spelling, value] : record) {
    const absl::string_view name = absl::StripAsciiWhitespace(ToAbsl(spelling));
    const auto* known = std::find_if(
        kKeyNames.begin(), kKeyNames.end(), [name](absl::string_view key) {
          return key.size() == name.size() && absl::EqualsIgnoreCase(key, name);
        });
    if (known == kKeyNames.end()) {
      unknown_keys.push_back(name);
    } else if (!IsBlank(value)) {
      const auto key = static_cast<Key>(known - kKeyNames.begin());
      if (fields[key]) return Invalid(key, "given twice");
      fields[key] = value;
    }
  }
  if (!fields[kCiter]) fields[kCiter] = fields[kCiting];
  return fields;
}

// Whole numbers stand for their digits. Others are refused, because the digits
// of an id such as 0704.0010 are gone once it is a number.
absl::StatusOr<std::string> ToText(Key key, Value value) {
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

absl::StatusOr<float> ToProportion(Value value) {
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

absl::StatusOr<simdjson::dom::array> ToList(Key key, Value value) {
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
                  std::vector<std::string>& texts) {
  if (!fields[key]) return absl::OkStatus();
  ASSIGN_OR_RETURN(const simdjson::dom::array list, ToList(key, *fields[key]));
  texts.reserve(list.size());
  for (const Value value : list) {
    if (IsBlank(value)) continue;
    if (value.is_string()) {
      texts.emplace_back(value.get_string().value_unsafe());
    } else {
      ASSIGN_OR_RETURN(texts.emplace_back(), ToText(key, value));
    }
  }
  return absl::OkStatus();
}

absl::Status Read(const Fields& fields, Key key, std::vector<float>& shares) {
  if (!fields[key]) return absl::OkStatus();
  ASSIGN_OR_RETURN(const simdjson::dom::array list, ToList(key, *fields[key]));
  shares.reserve(list.size());
  for (const Value value : list) {
    ASSIGN_OR_RETURN(shares.emplace_back(), ToProportion(value));
  }
  return absl::OkStatus();
}

absl::Status ReadPaper(const Fields& fields, PaperEvent& paper) {
  if (!fields[kId]) {
    return Invalid(
        kId,
        "missing; a paper needs an id, and a citation needs citer and cited");
  }
  RETURN_IF_ERROR(Read(fields, kId, paper.id));
  RETURN_IF_ERROR(Read(fields, kTitle, paper.title));
  RETURN_IF_ERROR(Read(fields, kAbstract, paper.abstract));
  RETURN_IF_ERROR(Read(fields, kAuthors, paper.authors));
  RETURN_IF_ERROR(Read(fields, kReferences, paper.references));
  RETURN_IF_ERROR(Read(fields, kTopics, paper.topics));
  return Read(fields, kAliases, paper.aliases);
}

absl::Status ReadCitation(const Fields& fields, Record& record) {
  for (const Key key :
       {kId, kTitle, kAbstract, kAuthors, kReferences, kTopics, kAliases}) {
    if (fields[key])
      return Invalid(
          key,
          "belongs to a paper, but citer or cited makes this line a citation");
  }
  for (const Key key : {kCiter, kCited}) {
    if (!fields[key]) {
      return Invalid(key, "missing; a citation needs citer and cited");
    }
  }
  record.kind = Record::Kind::kCitations;
  record.date = Record::Date::kListed;
  RETURN_IF_ERROR(Read(fields, kCiter, record.paper.id));
  return Read(fields, kCited, record.paper.references.emplace_back());
}

absl::Status ReadRecord(Json object, Reading& reading) {
  ASSIGN_OR_RETURN(const Fields fields,
                   FindFields(object.members(), reading.unknown_keys));
  RETURN_IF_ERROR(fields[kCiter] || fields[kCited]
                      ? ReadCitation(fields, reading.record)
                      : ReadPaper(fields, reading.record.paper));
  for (const Key key : {kTime, kDate, kYear}) {
    if (!fields[key]) continue;
    reading.date_field = kKeyNames[key];
    return Read(fields, key, reading.date);
  }
  return absl::OkStatus();
}

}  // namespace

const JsonSource kCitecastSource = {[](Json /*object*/) { return true; },
                                    ReadRecord};

}  // namespace citecast
