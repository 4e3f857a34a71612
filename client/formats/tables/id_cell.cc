#include "client/formats/tables/id_cell.h"

#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/tables/cells.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

constexpr absl::string_view kWholeNumbers = "are read as whole numbers";

absl::Status Lost(absl::string_view cell) {
  return absl::InvalidArgumentError(
      absl::StrCat("a spreadsheet has turned an id into ", Shown(cell),
                   "; format the column as text, and fill it in again"));
}

// The digits of a number such as 1,204. With one point, it may be a decimal.
std::optional<std::string> Ungrouped(absl::string_view cell, size_t mark) {
  if (mark > 3) return std::nullopt;
  std::string digits(cell.substr(0, mark));
  cell.remove_prefix(mark);
  if (cell[0] == '.' && cell.size() <= 4) return std::nullopt;
  for (const absl::string_view separator : {",", ".", "\u00A0", "\u202F"}) {
    if (!absl::ConsumePrefix(&cell, separator)) continue;
    for (const absl::string_view group : absl::StrSplit(cell, separator)) {
      if (group.size() != 3 || !IsDigits(group)) return std::nullopt;
      absl::StrAppend(&digits, group);
    }
    return digits;
  }
  return std::nullopt;
}

// A number such as 1.204E+03 is of use only if it shows every digit.
absl::StatusOr<IdCell> ReadExponent(absl::string_view cell, size_t plus) {
  std::string digits =
      absl::StrReplaceAll(cell.substr(0, plus - 1), {{".", ""}, {",", ""}});
  size_t exponent = 0;
  if (!absl::SimpleAtoi(cell.substr(plus + 1), &exponent) ||
      !IsDigits(digits) || digits.size() <= exponent ||
      digits.find_first_not_of('0', exponent + 1) != std::string::npos) {
    return Lost(cell);
  }
  digits.resize(exponent + 1);
  return IdCell{std::move(digits), kWholeNumbers};
}

}  // namespace

absl::StatusOr<IdCell> ReadIdCell(absl::string_view cell) {
  if (absl::EndsWith(cell, "\"") && absl::ConsumePrefix(&cell, "=\"")) {
    return IdCell{std::string(absl::StripSuffix(cell, "\""))};
  }
  if (absl::StartsWith(cell, "#") &&
      (cell.back() == '!' || cell.back() == '?' || cell.back() == '#')) {
    return Lost(cell);
  }
  IdCell kept = {std::string(cell)};
  const size_t mark = cell.find_first_not_of("0123456789");
  if (mark == 0 || mark == absl::string_view::npos) return kept;

  const size_t plus = cell.find('+');
  if (mark == 1 && plus != absl::string_view::npos &&
      absl::EqualsIgnoreCase(cell.substr(plus - 1, 1), "e")) {
    return ReadExponent(cell, plus);
  }
  if (std::optional<std::string> digits = Ungrouped(cell, mark)) {
    return IdCell{*std::move(digits), kWholeNumbers};
  }
  const absl::string_view decimals = cell.substr(mark + 1);
  if ((cell[mark] != '.' && cell[mark] != ',') || !IsDigits(decimals)) {
    return kept;
  }
  if (decimals == "0" || decimals == "00") {
    return IdCell{std::string(cell.substr(0, mark)), kWholeNumbers};
  }
  if (!ParseId(cell)) {
    kept.notice =
        "are kept as ids, but a spreadsheet may have changed them, as it does "
        "to arXiv ids; if so, format the column as text";
  }
  return kept;
}

}  // namespace citecast
