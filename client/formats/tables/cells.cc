#include "client/formats/tables/cells.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "core/base/text.h"
#include "core/events/ids.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

using Items = std::vector<std::string>;

constexpr auto kNowhere = absl::string_view::npos;
constexpr size_t kMaxItems = kMaxReferences + 1;
constexpr absl::string_view kListMarks = ";|\n";

bool HasAny(absl::string_view text, absl::string_view marks) {
  return std::any_of(marks.begin(), marks.end(), [text](char mark) {
    return absl::StrContains(text, mark);
  });
}

void Append(absl::string_view item, Items& items) {
  item = Trimmed(item);
  if (!IsMissing(item) && items.size() < kMaxItems) items.emplace_back(item);
}

Items SplitAt(absl::string_view text, absl::string_view marks) {
  Items items;
  for (const absl::string_view item :
       absl::StrSplit(text, absl::ByAnyChar(marks))) {
    Append(item, items);
  }
  return items;
}

// Takes the brackets off `cell`. If its items are in quotes, returns them.
std::optional<Items> Unbracket(absl::string_view& cell) {
  const auto between = [&cell](absl::string_view open, absl::string_view end) {
    return absl::EndsWith(cell, end) && absl::ConsumePrefix(&cell, open) &&
           absl::ConsumeSuffix(&cell, end);
  };
  if (!between("[", "]") && !between("{", "}") && !between("c(", ")")) {
    return std::nullopt;
  }
  cell = Trimmed(cell);
  if (!HasAny(cell.substr(0, 1), "\"'")) return std::nullopt;
  Items items;
  for (size_t start = 0; start < cell.size();) {
    size_t end = start + 1;
    while (end < cell.size() && cell[end] != cell[start]) {
      end += cell[end] == '\\' ? 2 : 1;
    }
    const std::string item = absl::StrReplaceAll(
        cell.substr(start + 1, end - start - 1), {{"\\/", "/"}});
    std::string unescaped;
    Append(absl::CUnescape(item, &unescaped) ? unescaped : item, items);
    start = cell.find_first_of("\"'", end + 1);
  }
  return items;
}

// Whether the ";" between two pieces belongs to a DOI, as in "3.0.CO;2-X".
bool ContinuesDoi(absl::string_view before, absl::string_view after) {
  return absl::EndsWithIgnoreCase(before, ".co") &&
         (after == "2" || absl::StartsWith(after, "2-"));
}

// As in "DOI 10.5555/a".
bool IsIdPrefix(absl::string_view word) {
  return absl::EqualsIgnoreCase(word, "doi") ||
         absl::EqualsIgnoreCase(word, "arxiv");
}

bool HasLowerCase(absl::string_view text) {
  return std::any_of(text.begin(), text.end(), absl::ascii_islower);
}

// Such as "J. A."
bool IsInitials(absl::string_view text) {
  return !HasLowerCase(text) && absl::EndsWith(text, ".");
}

void AppendNames(absl::string_view text, Items& names) {
  bool open = false;  // The last name may be just a surname.
  for (std::string& piece : SplitAt(text, ",")) {
    const bool joins =
        open && (!absl::StrContains(names.back(), ' ') ||
                 !absl::StrContains(piece, ' ') || IsInitials(piece));
    if (joins || (!names.empty() && absl::StartsWith(piece, "Jr."))) {
      absl::StrAppend(&names.back(), ", ", piece);
      open = false;
    } else if (names.size() < kMaxItems) {
      open = !absl::StrContains(piece, '.');
      names.push_back(std::move(piece));
    } else {
      return;
    }
  }
}

}  // namespace

bool IsDigits(absl::string_view text) {
  return !text.empty() &&
         std::all_of(text.begin(), text.end(), absl::ascii_isdigit);
}

absl::string_view Trimmed(absl::string_view text) {
  do {
    text = absl::StripAsciiWhitespace(text);
  } while (absl::ConsumePrefix(&text, "\u00A0") ||
           absl::ConsumeSuffix(&text, "\u00A0") ||
           absl::ConsumePrefix(&text, "\uFEFF"));
  return text;
}

std::string Shown(absl::string_view cell) {
  constexpr size_t kMaxShownBytes = 60;
  size_t end = std::min(cell.size(), kMaxShownBytes);
  while (end > 0 && end < cell.size() && (cell[end] & 0xC0) == 0x80) --end;
  return Quoted(cell.substr(0, end));
}

bool IsMissing(absl::string_view cell) {
  static constexpr std::array<absl::string_view, 15> kMarks = {
      "",     "NA",  "N/A", "n/a", "#N/A", "<NA>", "null", "NULL",
      "None", "NaN", "nan", "NaT", "\\N",  "-",    "n.d."};
  return cell.size() <= 4 &&
         std::find(kMarks.begin(), kMarks.end(), cell) != kMarks.end();
}

Items SplitIds(absl::string_view cell, absl::string_view own_id) {
  if (auto items = Unbracket(cell)) return *std::move(items);
  std::string marks(kListMarks);
  if (!HasAny(cell, marks)) {
    if (!absl::StrContains(own_id, ',')) marks += ',';
    // A space may also follow a prefix, as in "doi: 10.5555/a".
    if (!absl::StrContains(own_id, ' ') && !HasAny(cell, ",") &&
        !absl::StrContains(cell, ": ")) {
      marks += ' ';
    }
  }
  Items ids;
  for (std::string& piece : SplitAt(cell, marks)) {
    const size_t end = piece.find_first_of(", ");
    if (!ids.empty() && IsIdPrefix(ids.back())) {
      absl::StrAppend(&ids.back(), " ", piece);
    } else if (ids.empty() || !ContinuesDoi(ids.back(), piece.substr(0, end))) {
      ids.push_back(std::move(piece));
    } else {
      absl::StrAppend(&ids.back(), ";", piece);
    }
  }
  // Where every ";" belonged to a DOI, the list is written some other way.
  if (ids.size() == 1 && absl::StrContains(ids[0], ';')) {
    return SplitAt(ids[0], ", ");
  }
  return ids;
}

Items SplitNames(absl::string_view cell) {
  if (auto items = Unbracket(cell)) return *std::move(items);
  if (HasAny(cell, kListMarks)) return SplitAt(cell, kListMarks);
  Items names;
  const std::string text = absl::StrReplaceAll(cell, {{" & ", " and "}});
  for (const absl::string_view part : absl::StrSplit(text, " and ")) {
    AppendNames(part, names);
  }
  return names;
}

std::optional<std::vector<float>> SplitNumbers(absl::string_view cell) {
  Unbracket(cell);
  // Beside another separator, a comma is a decimal comma.
  const bool commas_separate =
      absl::StrContains(cell, ", ") || !HasAny(cell, ";|\n ");
  std::vector<float> numbers;
  for (const absl::string_view item : absl::StrSplit(
           cell, absl::ByAnyChar(commas_separate ? ";|\n ," : ";|\n "),
           absl::SkipEmpty())) {
    if (!absl::SimpleAtof(absl::StrReplaceAll(item, {{",", "."}}),
                          &numbers.emplace_back())) {
      return std::nullopt;
    }
    if (numbers.size() > kMaxTopics) break;
  }
  return numbers;
}

std::optional<std::string> FindDoi(absl::string_view text) {
  for (absl::string_view word : absl::StrSplit(text, ' ')) {
    const size_t start = word.find("10.");
    if (start == kNowhere) continue;
    word.remove_prefix(start);
    word = word.substr(0, word.find_last_not_of(".,;]") + 1);
    if (auto id = ParseId(word)) return std::move(id->text);
  }
  return std::nullopt;
}

}  // namespace citecast
