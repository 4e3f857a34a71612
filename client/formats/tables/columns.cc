#include "client/formats/tables/columns.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/formats/tables/cells.h"
#include "core/base/text.h"

namespace citecast {
namespace {

// In the order of Field: its name, and then its other headings, best first.
constexpr std::array<absl::string_view, kFieldCount> kHeadings = {
    "id paperid articleid workid publicationid documentid docid identifier "
    "openalexid corpusid key citekey bibcode nodeid paper",
    "doi doiurl doilink",
    "arxiv arxivid eprint",
    "title papertitle articletitle documenttitle displayname",
    "abstract abstractnote summary",
    "authors author authornames authorfullnames authorlist creators",
    "date time published publicationdate publisheddate datepublished pubdate "
    "publishedat publishdate publishtime citingdate citationdate issued "
    "datetime timestamp submitted",
    "year publicationyear pubyear yearpublished publishedyear citingyear",
    "month publicationmonth",
    "day publicationday",
    "references refs referenceids referencedworks citedids outcitations cites",
    "aliases alias otherids",
    "topics",
    "citing citer citingid citerid citingpaper citingpaperid citingdoi "
    "citingcorpusid sourceid sourcedoi fromid fromnodeid source from src",
    "cited citedid citedpaper citedpaperid citeddoi citedcorpusid citee "
    "referenceid referencedid refid targetid targetdoi toid tonodeid target to "
    "dst destination reference",
    "cited_date citedyear"};

std::string Plain(absl::string_view heading) {
  std::string plain;
  for (const char c : heading) {
    if (absl::ascii_isalnum(c) || !absl::ascii_isascii(c)) {
      plain += absl::ascii_tolower(c);
    }
  }
  return plain;
}

absl::string_view NameOf(absl::string_view headings) {
  return headings.substr(0, headings.find(' '));
}

// A field goes by any of its headings.
std::optional<size_t> FieldNamed(absl::string_view name) {
  for (size_t field = 0; field < kFieldCount; ++field) {
    for (const absl::string_view heading :
         absl::StrSplit(kHeadings[field], ' ')) {
      if (Plain(heading) == Plain(name)) return field;
    }
  }
  return std::nullopt;
}

std::vector<std::string> PlainHeadings(const Row& header) {
  std::vector<std::string> headings(header.cells.size());
  std::transform(header.cells.begin(), header.cells.end(), headings.begin(),
                 Plain);
  return headings;
}

Column Find(const std::vector<std::string>& plain, absl::string_view heading) {
  const auto found = std::find(plain.begin(), plain.end(), Plain(heading));
  return found == plain.end() ? Column() : found - plain.begin();
}

}  // namespace

Column FindColumn(const Row& header, absl::string_view heading) {
  return Find(PlainHeadings(header), heading);
}

absl::string_view CellAt(const Row& row, Column column) {
  if (!column || *column >= row.cells.size()) return "";
  const absl::string_view cell = row.cells[*column];
  return IsMissing(cell) ? "" : cell;
}

absl::Status CheckColumnOptions(const ReadOptions& options) {
  for (const auto& [name, heading] : options.columns) {
    if (FieldNamed(name)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "--column: ", Quoted(name), " is not a field; the fields are ",
        absl::StrJoin(kHeadings, ", ", [](std::string* out, auto headings) {
          absl::StrAppend(out, NameOf(headings));
        })));
  }
  return absl::OkStatus();
}

Columns::Columns(const Row& header, const ReadOptions& options) {
  const std::vector<std::string> plain = PlainHeadings(header);
  for (const auto& [name, heading] : options.columns) {
    if (const auto field = FieldNamed(name)) {
      columns_[*field] = Find(plain, heading);
    }
  }
  const auto chosen = columns_;
  const auto is_guessed_from = [&](Field field, absl::string_view heading) {
    return !chosen[static_cast<size_t>(field)] &&
           At(field) == Find(plain, heading);
  };
  for (size_t field = 0; field < kFieldCount; ++field) {
    for (const absl::string_view heading :
         absl::StrSplit(kHeadings[field], ' ')) {
      if (columns_[field]) break;
      const Column column = Find(plain, heading);
      if (column && !Uses(*column)) columns_[field] = column;
    }
  }

  // In "citing,references", the citing paper is the row's own.
  if (!At(Field::kCited) && At(Field::kReferences) && !At(Field::kId) &&
      !At(Field::kDoi) && !At(Field::kArxiv)) {
    std::swap(At(Field::kId), At(Field::kCiting));
  }
  // Among papers, a lone "source" is a journal and a lone "cited" is a count.
  if (At(Field::kTitle) && is_guessed_from(Field::kCiting, "source") &&
      !Find(plain, "target")) {
    At(Field::kCiting).reset();
  }
  if (At(Field::kTitle) && !At(Field::kCiting) &&
      is_guessed_from(Field::kCited, "cited")) {
    At(Field::kCited).reset();
  }
  if (!At(Field::kCited)) {
    At(Field::kCiting).reset();
    At(Field::kCitedDate).reset();
  }
  // "Cites" is a count in the tables of Publish or Perish.
  if (Find(plain, "citesperyear") &&
      is_guessed_from(Field::kReferences, "cites")) {
    At(Field::kReferences).reset();
  }
}

std::vector<std::string> Columns::Unused(const Row& header) const {
  std::vector<std::string> unused;
  for (size_t i = 0; i < header.cells.size(); ++i) {
    if (!Uses(i) && !header.cells[i].empty()) unused.push_back(header.cells[i]);
  }
  return unused;
}

bool Columns::AreEnough() const {
  const Columns& self = *this;
  return (self[Field::kId] || self[Field::kDoi] || self[Field::kArxiv] ||
          self[Field::kCiting]) &&
         std::count(columns_.begin(), columns_.end(), std::nullopt) + 2 <=
             std::ssize(columns_);
}

bool Columns::Uses(size_t column) const {
  return std::find(columns_.begin(), columns_.end(), column) != columns_.end();
}

}  // namespace citecast
