#include "client/formats/tables/edge_list.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/line_reader.h"
#include "client/formats/tables/cells.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

using Pair = std::pair<absl::string_view, absl::string_view>;

constexpr size_t kArxivDigits = 7;
constexpr size_t kSampleLines = 200;

bool IsComment(absl::string_view line) {
  return line.find_first_not_of(",; \t") == absl::string_view::npos ||
         line[0] == '#' || line[0] == '%';
}

absl::string_view Unquoted(absl::string_view cell) {
  return absl::StripSuffix(absl::StripPrefix(Trimmed(cell), "\""), "\"");
}

std::optional<Pair> SplitPair(absl::string_view line) {
  for (const char separator : {'\t', ',', ' ', ';'}) {
    const size_t at = line.find(separator);
    if (at == absl::string_view::npos) continue;
    const Pair pair(Unquoted(line.substr(0, at)),
                    Unquoted(line.substr(at + 1)));
    if (pair.first.empty() || pair.second.empty() ||
        absl::StrContains(pair.second, separator)) {
      return std::nullopt;
    }
    return pair;
  }
  return std::nullopt;
}

bool HasDigit(absl::string_view text) {
  return std::any_of(text.begin(), text.end(), absl::ascii_isdigit);
}

bool IsYear(absl::string_view text) {
  return text.size() == 4 && IsDigits(text) && text >= "1600" && text < "2100";
}

// A number, which may be an id, does not count.
bool IsDate(absl::string_view text) {
  double number = 0;
  return !absl::SimpleAtod(text, &number) && ReadTime("", text).ok();
}

// YYMMNNN from 1991 to 2007, perhaps without its leading zeros.
bool IsArxivNumber(absl::string_view id) {
  if (!IsDigits(id) || id.size() > kArxivDigits) return false;
  const std::string padded =
      absl::StrCat(std::string(kArxivDigits - id.size(), '0'), id);
  const std::string month = padded.substr(2, 2);
  return (padded >= "91" || padded < "08") && month >= "01" && month <= "12";
}

std::string IdOf(absl::string_view id) {
  if (IsDigits(id)) {
    id.remove_prefix(std::min(id.find_first_not_of('0'), id.size() - 1));
  }
  return std::string(id);
}

absl::Status AddPair(PairList list, Pair pair, uint64_t line, DatedSink& sink) {
  Record record = {.line = line};
  if (!list.of_dates) {
    record.kind = Record::Kind::kCitations;
    record.paper = {.id = IdOf(pair.first), .references = {IdOf(pair.second)}};
    return sink.Add(std::move(record));
  }
  record.kind = Record::Kind::kDetails;
  if (list.of_arxiv_numbers && absl::StartsWith(pair.first, "11") &&
      IsArxivNumber(pair.first.substr(2))) {
    pair.first.remove_prefix(2);
    record.date = Record::Date::kDerived;
  }
  record.paper.id = IdOf(pair.first);
  return sink.Add(std::move(record), "date", pair.second);
}

}  // namespace

std::optional<PairList> FindPairList(absl::string_view head) {
  PairList list;
  size_t lines = 0;
  size_t pairs = 0;
  size_t dates = 0;
  size_t years = 0;
  bool has_comment = false;
  for (absl::string_view line : absl::StrSplit(head, absl::ByAnyChar("\r\n"))) {
    line = Trimmed(line);
    if (IsComment(line)) {
      has_comment |= !line.empty();
      list.of_arxiv_numbers |= absl::StrContains(line, "cross-list");
      continue;
    }
    const std::optional<Pair> pair = SplitPair(line);
    if (lines == 0) {
      // Two words may be headings, and then nothing says which cites which.
      if (!pair || !(has_comment || HasDigit(pair->first))) return std::nullopt;
      list.of_arxiv_numbers |=
          pair->first.size() == kArxivDigits && IsArxivNumber(pair->first);
    }
    if (++lines > kSampleLines) break;
    if (!pair) continue;
    ++pairs;
    years += IsYear(pair->second) && !IsYear(pair->first);
    dates += IsDate(pair->second);
  }
  if (pairs * 2 <= lines) return std::nullopt;
  // Ids that are numbers can look like years, but hardly all of them.
  list.of_dates = (dates > 0 && (dates + years) * 2 > pairs) ||
                  (years == pairs && pairs > 2);
  return list;
}

absl::Status ReadPairList(PairList list, TextSource& text, TableOutput out) {
  LineReader lines(text);
  while (true) {
    ASSIGN_OR_RETURN(const auto line, lines.Next());
    if (!line) return absl::OkStatus();
    const uint64_t number = lines.line_number();
    if (line->too_long) {
      return absl::InvalidArgumentError(absl::StrCat(
          "line ", number, ": the line is over ", kMaxLineBytes >> 20, " MiB"));
    }
    const absl::string_view row = Trimmed(line->text);
    if (IsComment(row)) continue;
    if (!IsUtf8(row)) {
      out.remarks.Note(Remark::kBadRecord, number, kNotUtf8);
    } else if (const std::optional<Pair> pair = SplitPair(row)) {
      RETURN_IF_ERROR(AddPair(list, *pair, number, out.records));
    } else {
      out.remarks.Note(
          Remark::kBadRecord, number,
          absl::StrCat(Shown(row), " is not ",
                       list.of_dates ? "an id and a date"
                                     : "two ids, the citing and the cited"));
    }
  }
}

}  // namespace citecast
