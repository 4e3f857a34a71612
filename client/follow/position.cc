#include "client/follow/position.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "client/formats/json_writer.h"
#include "client/replacement_file.h"
#include "simdjson.h"

namespace citecast {
namespace {

// These throw simdjson_error.

std::string ToText(simdjson::dom::element value) {
  return std::string(value.get_string().value());
}

std::vector<std::string> ToTexts(simdjson::dom::array values) {
  std::vector<std::string> texts;
  for (const simdjson::dom::element value : values) {
    texts.push_back(ToText(value));
  }
  return texts;
}

absl::CivilDay ToDay(simdjson::dom::element value) {
  absl::CivilDay day;
  if (!absl::ParseCivilTime(ToText(value), &day)) {
    throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
  }
  return day;
}

Position ToPosition(simdjson::dom::object json) {
  Position position;
  position.filter = ToText(json["filter"]);
  if (auto day = json["sent_through"]; day.error() == simdjson::SUCCESS) {
    position.sent_through = ToDay(day.value());
  }
  position.library = {.sequence = json["sequence"].get_uint64(),
                      .ids = ToTexts(json["ids"])};
  if (const auto pass = json["pass"]; pass.error() == simdjson::SUCCESS) {
    position.pass = {.day = ToDay(pass["day"]),
                     .listings = ToTexts(pass["listings"]),
                     .cursor = ToText(pass["cursor"]),
                     .works = pass["works"].get_uint64(),
                     .spool_bytes = pass["spool_bytes"].get_uint64()};
  }
  return position;
}

}  // namespace

absl::Status SavePosition(const Position& position, const std::string& path) {
  JsonWriter json;
  json.Add("filter", position.filter);
  if (position.sent_through) {
    json.Add("sent_through", absl::FormatCivilTime(*position.sent_through));
  }
  json.Add("sequence", position.library.sequence);
  json.Add("ids", position.library.ids);
  if (const std::optional<Pass>& pass = position.pass) {
    json.StartObject("pass");
    json.Add("day", absl::FormatCivilTime(pass->day));
    json.Add("listings", pass->listings);
    json.Add("cursor", pass->cursor);
    json.Add("works", pass->works);
    json.Add("spool_bytes", pass->spool_bytes);
    json.EndObject();
  }
  return ReplaceFile(path,
                     [&json](Append append) { return append(json.Finish()); });
}

absl::StatusOr<Position> LoadPosition(const std::string& path) {
  try {
    simdjson::dom::parser parser;
    return ToPosition(parser.load(path));
  } catch (const simdjson::simdjson_error&) {
    return absl::DataLossError(absl::StrCat(
        "cannot read the position in ", path, "; delete it to start again"));
  }
}

}  // namespace citecast
