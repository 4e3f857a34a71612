#include "client/cli/summary.h"

#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/terminal.h"

namespace citecast {
namespace {

struct Wording {
  Finding finding;
  const char* key;
  const char* label;
  const char* noun;
  const char* rest;
};

constexpr std::array<Wording, 11> kWordings = {{
    {Finding::kBadRecord, "bad_records", "Left out", "bad record", ""},
    {Finding::kUnreadableFile, "unreadable_files", "Left out", "file",
     " that could not be read to the end"},
    {Finding::kNoUsableReferences, "files_without_references", "Left out",
     "file", " without usable references"},
    {Finding::kNoId, "no_id", "Left out", "reference", " with no id"},
    {Finding::kRepeated, "repeated", "Left out", "repeated reference", ""},
    {Finding::kSelfCitation, "self_citations", "Left out", "self-citation", ""},
    {Finding::kUnusedDetails, "unused_details", "Left out", "id",
     " with a date or an abstract, but no paper"},
    {Finding::kOutside, "outside", "Outside", "reference",
     " to papers that are not in the input, kept in case they come"},
    {Finding::kFallbackDate, "fallback_dates", "Dates", "paper",
     " with a fallback date"},
    {Finding::kNoDate, "no_date", "Dates", "paper",
     " with no date, placed by citations or by the record before"},
    {Finding::kUndated, "undated", "Dates", "paper",
     " taken in file order and stamped by the server, as none has a date"},
}};

std::string CountText(const Wording& wording, const Tally& tally) {
  return Counted(tally[wording.finding].count, wording.noun) + wording.rest;
}

}  // namespace

std::string ExampleText(const Tally::Example& example) {
  return absl::StrCat(example.file,
                      example.line > 0 ? absl::StrCat(":", example.line) : "",
                      example.detail.empty() ? "" : ": ", example.detail);
}

void AddSummary(const Tally& tally, Table& table) {
  table.Add("Input", absl::StrCat(Counted(tally.papers, "paper"), ", ",
                                  Counted(tally.citations, "citation")));
  for (const Wording& wording : kWordings) {
    const Tally::Cases& cases = tally[wording.finding];
    if (cases.count == 0) continue;
    table.Add(wording.label, CountText(wording, tally));
    for (const Tally::Example& example : cases.examples) {
      table.Add("", "  " + ExampleText(example));
    }
    if (!cases.examples.empty() && cases.count > cases.examples.size()) {
      table.Add("", "  ...");
    }
  }
}

void AddSummary(const Tally& tally, JsonWriter& json) {
  json.Add("papers", tally.papers);
  json.Add("citations", tally.citations);
  json.StartObject("remarks");
  for (const Wording& wording : kWordings) {
    json.StartObject(wording.key);
    json.Add("count", tally[wording.finding].count);
    json.AddObjects("examples", tally[wording.finding].examples,
                    [&](const Tally::Example& example) {
                      // A file's name or content need not be UTF-8.
                      json.Add("file", Printable(example.file));
                      json.Add("line", example.line);
                      json.Add("detail", Printable(example.detail));
                    });
    json.EndObject();
  }
  json.EndObject();
}

absl::Status Verdict(const Tally& tally) {
  std::vector<std::string> losses;
  for (const Wording& wording : kWordings) {
    if (IsFailure(wording.finding) && tally[wording.finding].count > 0) {
      losses.push_back(CountText(wording, tally));
    }
  }
  if (losses.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError("the input had " +
                                    absl::StrJoin(losses, " and "));
}

}  // namespace citecast
