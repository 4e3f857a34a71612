#include "client/formats/tables/web_of_science.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/line_reader.h"
#include "client/formats/tables/cells.h"
#include "client/formats/tables/columns.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

enum Tag {
  kAu,
  kAf,
  kCr,
  kUt,
  kDi,
  kPm,
  kTi,
  kAb,
  kPy,
  kPd,
  kEa,
  kVl,
  kBp,
  kAr
};
constexpr std::array<absl::string_view, 14> kTags = {
    "AU", "AF", "CR", "UT", "DI", "PM", "TI",
    "AB", "PY", "PD", "EA", "VL", "BP", "AR"};
constexpr size_t kMaxReferenceParts = 16;

// The value of each tag, with lists joined as in the tab export.
using Entry = std::array<std::string, kTags.size()>;
constexpr absl::string_view kJoin = "; ";

auto ItemsOf(const std::string& list) {
  return absl::StrSplit(list, absl::MaxSplits(kJoin, kMaxReferences),
                        absl::SkipWhitespace());
}

// Initials are left out, as references often give fewer than the paper does.
absl::string_view Surname(absl::string_view name) {
  if (absl::StrContains(name, ',')) return name.substr(0, name.find(','));
  for (bool last = true;; last = false) {
    const size_t space = name.rfind(' ');
    if (space == absl::string_view::npos) return name;
    if (!last && name.back() != '.' && space + 2 != name.size()) return name;
    name = name.substr(0, space);
  }
}

// Empty unless all the parts are there.
std::string KeyOf(absl::string_view author, absl::string_view year,
                  absl::string_view volume, absl::string_view page) {
  std::string key;
  for (const absl::string_view part : {Surname(author), year, volume, page}) {
    if (part.empty()) return "";
    for (const char c : part) {
      if (!absl::ascii_ispunct(c) && c != ' ') key += absl::ascii_tolower(c);
    }
    key += ' ';
  }
  return MatchKey(key);
}

// Of a reference such as "Author A, 1999, J POND STUD, V1, P1".
std::string KeyOf(absl::string_view reference) {
  absl::string_view author;
  absl::string_view year;
  absl::string_view volume;
  absl::string_view page;
  int after_year = 0;  // The first part after the year is the journal.
  for (absl::string_view part :
       absl::StrSplit(reference, absl::MaxSplits(", ", kMaxReferenceParts))) {
    if (year.empty()) {
      if (part.size() != 4 || !IsDigits(part)) continue;
      year = part;
      author = absl::StripSuffix(
          reference.substr(0, part.data() - reference.data()), ", ");
      continue;
    }
    if (++after_year == 1) continue;
    if (absl::ConsumePrefix(&part, "ARTN ") ||
        absl::ConsumePrefix(&part, "UNSP ")) {
      if (page.empty()) page = part;
    } else if (absl::StrContains(part, ' ')) {
      continue;
    } else if (absl::ConsumePrefix(&part, "V")) {
      volume = part;
    } else if (absl::ConsumePrefix(&part, "P") ||
               absl::ConsumePrefix(&part, "p")) {
      page = part;
    }
  }
  return KeyOf(author, year, volume, page);
}

// Early access comes first. PD is "APR 3", "MAR", "JAN-FEB", a season, or a
// date with its own year.
std::string DateOf(const Entry& entry) {
  const std::string& issue = entry[kPd];
  for (const std::string& date :
       {entry[kEa], absl::StrCat(entry[kPy], " ", issue), issue,
        absl::StrCat(entry[kPy], " ", issue.substr(0, 3))}) {
    if (ParseTime("", date).ok()) return date;
  }
  return entry[kPy];
}

// Makes records of the entries of either export.
class Entries {
 public:
  absl::Status Add(const Entry& entry, uint64_t line, TableOutput out) {
    Record record = {.line = line};
    PaperEvent& paper = record.paper;
    for (const std::string& id :
         {FindDoi(entry[kDi]).value_or(""), entry[kUt],
          IsDigits(entry[kPm]) ? absl::StrCat("pmid:", entry[kPm]) : ""}) {
      if (id.empty()) continue;
      (paper.id.empty() ? paper.id : paper.aliases.emplace_back()) = id;
    }
    if (paper.id.empty()) {
      out.remarks.Note(Remark::kBadRecord, line,
                       "the record has no id: neither UT nor DI");
      return absl::OkStatus();
    }
    paper.title = entry[kTi];
    paper.abstract = entry[kAb];
    paper.authors = ItemsOf(entry[entry[kAf].empty() ? kAu : kAf]);
    const absl::string_view authors = entry[entry[kAu].empty() ? kAf : kAu];
    record.match_key = KeyOf(authors.substr(0, authors.find(kJoin)), entry[kPy],
                             entry[kVl], entry[entry[kBp].empty() ? kAr : kBp]);
    for (const absl::string_view reference : ItemsOf(entry[kCr])) {
      has_references_ = true;
      std::optional<std::string> doi = FindDoi(reference);
      std::string id = doi ? *std::move(doi) : KeyOf(reference);
      if (id.empty()) {
        out.remarks.Note(Remark::kReferenceWithoutId, line,
                         absl::StrCat(Shown(reference),
                                      " has neither a DOI nor an author, "
                                      "year, volume and page"));
      } else {
        paper.references.push_back(std::move(id));
      }
    }
    return out.records.Add(std::move(record), "PY", DateOf(entry));
  }

  void Finish(RecordSink& remarks) const {
    if (has_references_) return;
    remarks.Note(Remark::kNoUsableReferences, 0,
                 "this Web of Science export has no cited references (CR); "
                 "export again from the Core Collection, with Record Content "
                 "set to \"Full Record and Cited References\"");
  }

 private:
  bool has_references_ = false;
};

class TabExport : public TableFormat {
 public:
  explicit TabExport(const Row& header) {
    for (size_t tag = 0; tag < kTags.size(); ++tag) {
      columns_[tag] = FindColumn(header, kTags[tag]);
    }
  }

  absl::Status Read(const Row& row, TableOutput out) override {
    Entry entry;
    for (size_t tag = 0; tag < kTags.size(); ++tag) {
      entry[tag] = std::string(CellAt(row, columns_[tag]));
    }
    return entries_.Add(entry, row.line, out);
  }

  void Finish(RecordSink& remarks) override { entries_.Finish(remarks); }

 private:
  std::array<Column, kTags.size()> columns_;
  Entries entries_;
};

// An entry of the plain text export, as far as it has been read.
struct OpenEntry {
  void Add(absl::string_view name, absl::string_view value) {
    if (!name.empty()) {
      tag = std::find(kTags.begin(), kTags.end(), name) - kTags.begin();
    }
    if (tag == kTags.size()) return;
    // A further line is a new item of a list, or else wrapped text.
    const absl::string_view join = tag <= kCr ? kJoin : " ";
    absl::StrAppend(&entry[tag], entry[tag].empty() ? "" : join, value);
    bytes += value.size() + join.size();
    if (!IsUtf8(value)) is_utf8 = false;
  }

  uint64_t line = 0;
  Entry entry;
  size_t tag = kTags.size();  // Of the last line; past the end if not used.
  size_t bytes = 0;
  bool is_utf8 = true;
};

}  // namespace

std::unique_ptr<TableFormat> WebOfScienceTable(const Row& header) {
  if (!FindColumn(header, "UT") || !FindColumn(header, "TI")) return nullptr;
  return std::make_unique<TabExport>(header);
}

bool IsWebOfScienceText(absl::string_view head) {
  head = Trimmed(head);
  return absl::StartsWith(head, "FN ") ||
         (absl::StartsWith(head, "PT ") && head.find_first_of("\r\n") == 4);
}

absl::Status ReadWebOfScienceText(TextSource& text, TableOutput out) {
  LineReader lines(text);
  Entries entries;
  std::optional<OpenEntry> open;
  const auto drop_unfinished = [&] {
    if (!open) return;
    out.remarks.Note(Remark::kBadRecord, open->line,
                     "the record is cut short: it has no ER line");
    open.reset();
  };
  while (true) {
    ASSIGN_OR_RETURN(const auto line, lines.Next());
    if (!line) break;
    if (line->too_long || (open && open->bytes > kMaxLineBytes)) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", lines.line_number(), ": the record is over ",
                       kMaxLineBytes >> 20, " MiB"));
    }
    // Exports that were joined end to end keep their byte order marks.
    const absl::string_view rest = absl::StripPrefix(line->text, "\uFEFF");
    const absl::string_view name = Trimmed(rest.substr(0, 2));
    if (Trimmed(rest).empty()) continue;
    if (name == "PT" || name == "FN" || name == "EF") drop_unfinished();
    if (name == "FN" || name == "VR" || name == "EF") continue;
    if (!open) open = OpenEntry{.line = lines.line_number()};
    if (name != "ER") {
      open->Add(name, Trimmed(absl::ClippedSubstr(rest, 2)));
      continue;
    }
    if (open->is_utf8) {
      RETURN_IF_ERROR(entries.Add(open->entry, open->line, out));
    } else {
      out.remarks.Note(Remark::kBadRecord, open->line, kNotUtf8);
    }
    open.reset();
  }
  drop_unfinished();
  entries.Finish(out.remarks);
  return absl::OkStatus();
}

}  // namespace citecast
