// OpenCitations: a citation a row, with the citing paper's date and the time
// between the two papers.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/civil_time.h"
#include "client/formats/tables/columns.h"
#include "client/formats/tables/table_format.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "core/events/ids.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

// A cell holds a bare DOI, or ids with prefixes. Those that may stand for more
// than one paper, such as an ISSN, are left out.
PaperEvent PaperNamed(absl::string_view cell) {
  std::vector<std::pair<IdScheme, std::string>> ids;
  for (const absl::string_view word : absl::StrSplit(cell, ' ')) {
    if (ids.size() > kMaxAliases) break;
    if (auto id = ParseId(absl::StripPrefix(word, "openalex:"))) {
      ids.emplace_back(id->scheme, std::move(id->text));
    } else if (absl::StartsWith(word, "omid:") ||
               absl::StartsWith(word, "pmid:")) {
      ids.emplace_back(IdScheme::kOpenAlex, word);  // Native ids rank alike.
    }
  }
  std::stable_sort(ids.begin(), ids.end(), [](const auto& a, const auto& b) {
    return a.first < b.first;
  });
  PaperEvent paper;
  for (auto& [scheme, id] : ids) {
    (paper.id.empty() ? paper.id : paper.aliases.emplace_back()) =
        std::move(id);
  }
  return paper;
}

// Takes a part such as "9M" off the start of `span`.
std::optional<int> TakePart(absl::string_view& span, char unit) {
  const size_t end = span.find(unit);
  int value = 0;
  if (end > 4 || !absl::SimpleAtoi(span.substr(0, end), &value)) {
    return std::nullopt;
  }
  span.remove_prefix(end + 1);
  return value;
}

// A span, such as "P2Y9M", is as exact as the rougher of the two dates.
void DateBySpan(absl::string_view creation, absl::string_view span,
                Record& cited) {
  const int sign = absl::ConsumePrefix(&span, "-") ? -1 : 1;
  if (!absl::ConsumePrefix(&span, "P") || span.empty()) return;
  const absl::StatusOr<absl::Time> citing = ParseTime("creation", creation);
  const std::optional<int> years = TakePart(span, 'Y');
  const std::optional<int> months = TakePart(span, 'M');
  const std::optional<int> days = TakePart(span, 'D');
  if (!citing.ok() || !span.empty()) return;

  const absl::TimeZone utc = absl::UTCTimeZone();
  const absl::CivilDay day =
      absl::ToCivilDay(*citing, utc) - sign * days.value_or(0);
  const absl::CivilMonth month =
      absl::CivilMonth(day) -
      sign * (12 * years.value_or(0) + months.value_or(0));
  absl::CivilDay date = absl::CivilYear(month);
  if (months || days) date = month;
  cited.date = Record::Date::kRough;
  if (days && creation.size() > sizeof("2001-04")) {
    date = std::min(date + (day.day() - 1), absl::CivilDay(month + 1) - 1);
    cited.date = Record::Date::kDerived;
  }
  cited.paper.time = absl::FromCivil(date, utc);
}

class OpenCitations : public TableFormat {
 public:
  explicit OpenCitations(const Row& header)
      : citing_(FindColumn(header, "citing")),
        cited_(FindColumn(header, "cited")),
        creation_(FindColumn(header, "creation")),
        timespan_(FindColumn(header, "timespan")) {}

  absl::Status Read(const Row& row, TableOutput out) override {
    Record citing = {.paper = PaperNamed(CellAt(row, citing_)),
                     .date = Record::Date::kListed,
                     .line = row.line};
    Record cited = {.paper = PaperNamed(CellAt(row, cited_)), .line = row.line};
    if (citing.paper.id.empty() || cited.paper.id.empty()) {
      out.remarks.Note(Remark::kBadRecord, row.line,
                       "citing and cited must each hold a DOI, or an id that "
                       "starts with omid:, pmid: or openalex:");
      return absl::OkStatus();
    }
    const absl::string_view creation = CellAt(row, creation_);
    citing.paper.references = {cited.paper.id};
    DateBySpan(creation, CellAt(row, timespan_), cited);
    RETURN_IF_ERROR(out.records.Add(std::move(cited)));
    return out.records.Add(std::move(citing), "creation", creation);
  }

 private:
  const Column citing_;
  const Column cited_;
  const Column creation_;
  const Column timespan_;
};

}  // namespace

std::unique_ptr<TableFormat> OpenCitationsTable(const Row& header) {
  if (!FindColumn(header, "citing") || !FindColumn(header, "cited") ||
      !(FindColumn(header, "oci") || FindColumn(header, "timespan"))) {
    return nullptr;
  }
  return std::make_unique<OpenCitations>(header);
}

}  // namespace citecast
