// Tables of papers, of citations, or of both, as people make them.

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/formats/tables/cells.h"
#include "client/formats/tables/columns.h"
#include "client/formats/tables/id_cell.h"
#include "client/formats/tables/table_format.h"
#include "core/base/status_macros.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

constexpr size_t kMaxShownHeadings = 20;

bool IsTotal(const Row& row) {
  const absl::string_view first = absl::StripSuffix(row.cells[0], ":");
  return absl::EqualsIgnoreCase(first, "total") ||
         absl::EqualsIgnoreCase(first, "grand total");
}

// Whether a cell for one cited paper holds several. Where ids are phrases, as
// the citing one shows, a comma may be part of one.
bool IsList(absl::string_view cited, absl::string_view citing) {
  return absl::StrContains(cited, ';') || absl::StartsWith(cited, "['") ||
         absl::StartsWith(cited, "[\"") ||
         (absl::StrContains(cited, ", ") && !absl::StrContains(citing, ' '));
}

class Plain : public TableFormat {
 public:
  Plain(Row header, const Columns& columns)
      : header_(std::move(header)), columns_(columns) {}

  absl::Status Read(const Row& row, TableOutput out) override {
    row_ = &row;
    remarks_ = &out.remarks;
    if (IsTotal(row)) {
      Notice(row.cells[0], "start rows of totals, which are left out");
      return absl::OkStatus();
    }
    absl::StatusOr<std::vector<Record>> records = Records();
    if (!records.ok()) {
      out.remarks.Note(Remark::kBadRecord, row.line,
                       records.status().message());
      return absl::OkStatus();
    }
    for (Record& record : *records) {
      record.line = row.line;
      const bool is_cited = record.kind == Record::Kind::kDetails;
      RETURN_IF_ERROR(out.records.Add(
          std::move(record), is_cited ? "cited_date" : "date",
          is_cited ? std::string(Cell(Field::kCitedDate)) : Date()));
    }
    return absl::OkStatus();
  }

  void Finish(RecordSink& remarks) override {
    std::vector<std::string> unused = columns_.Unused(header_);
    if (unused.empty()) return;
    for (std::string& heading : unused) heading = Shown(heading);
    if (unused.size() > kMaxShownHeadings) {
      unused.resize(kMaxShownHeadings);
      unused.emplace_back("...");
    }
    remarks.Note(Remark::kNotice, 0,
                 absl::StrCat("columns not used: ", absl::StrJoin(unused, ", "),
                              "; to use one, pass --column FIELD=HEADING"));
  }

 private:
  absl::string_view Cell(Field field) const {
    return CellAt(*row_, columns_[field]);
  }

  // Tells of the first value of each kind.
  void Notice(absl::string_view value, absl::string_view what) {
    if (!told_.insert(what).second) return;
    remarks_->Note(Remark::kNotice, row_->line,
                   absl::StrCat(Shown(value), " and its like ", what));
  }

  std::string Date() const {
    if (!Cell(Field::kDate).empty()) return std::string(Cell(Field::kDate));
    std::string date;
    for (const Field field : {Field::kYear, Field::kMonth, Field::kDay}) {
      if (Cell(field).empty()) break;
      absl::StrAppend(&date, date.empty() ? "" : "-",
                      absl::StripSuffix(Cell(field), ".0"));
    }
    return date;
  }

  absl::StatusOr<std::string> Id(absl::string_view text) {
    ASSIGN_OR_RETURN(IdCell cell, ReadIdCell(text));
    if (!cell.notice.empty()) Notice(text, cell.notice);
    return std::move(cell.id);
  }

  absl::Status AddIds(Field field, absl::string_view own_id,
                      std::vector<std::string>& ids) {
    if (Cell(field).empty()) return absl::OkStatus();
    for (const std::string& id : SplitIds(Cell(field), own_id)) {
      ASSIGN_OR_RETURN(ids.emplace_back(), Id(id));
    }
    return absl::OkStatus();
  }

  // The first of the id, the DOI and the arXiv id is the paper's id.
  absl::Status Identify(PaperEvent& paper) {
    ASSIGN_OR_RETURN(paper.id, Id(Cell(Field::kId)));
    for (const Field field : {Field::kDoi, Field::kArxiv}) {
      if (Cell(field).empty()) continue;
      std::optional<KnownId> id = ParseId(Cell(field));
      if (!id) {
        // As an alias, a word such as "unknown" would make many papers one.
        Notice(Cell(field), "are neither DOIs nor arXiv ids, and are not used");
      } else if (paper.id.empty()) {
        paper.id = std::move(id->text);
      } else {
        paper.aliases.push_back(std::move(id->text));
      }
    }
    return absl::OkStatus();
  }

  absl::Status Describe(PaperEvent& paper) {
    paper.title = std::string(Cell(Field::kTitle));
    paper.abstract = std::string(Cell(Field::kAbstract));
    paper.authors = SplitNames(Cell(Field::kAuthors));
    RETURN_IF_ERROR(AddIds(Field::kReferences, paper.id, paper.references));
    RETURN_IF_ERROR(AddIds(Field::kAliases, paper.id, paper.aliases));
    if (auto topics = SplitNumbers(Cell(Field::kTopics))) {
      paper.topics = *std::move(topics);
    } else {
      Notice(Cell(Field::kTopics), "are not used, as topics must be numbers");
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Record>> Records() {
    std::vector<Record> records;
    Record own;
    RETURN_IF_ERROR(Identify(own.paper));
    ASSIGN_OR_RETURN(std::string citing, Id(Cell(Field::kCiting)));
    const bool has_text = !Cell(Field::kTitle).empty() ||
                          !Cell(Field::kAbstract).empty() ||
                          !Cell(Field::kAuthors).empty();
    const bool cites = !Cell(Field::kCited).empty();
    if (!columns_[Field::kCiting]) citing = own.paper.id;
    if (own.paper.id.empty()) own.paper.id = citing;
    if (own.paper.id.empty() || (cites && citing.empty())) {
      return absl::InvalidArgumentError(cites ? "the row has no citing paper"
                                              : "the row has no id");
    }

    Record citation = {.kind = Record::Kind::kCitations,
                       .paper = {.id = citing},
                       .date = Record::Date::kListed};
    // Without text, an id beside a citation may just number the row.
    if (has_text || citing.empty() || !columns_[Field::kCited]) {
      RETURN_IF_ERROR(Describe(own.paper));
      records.push_back(std::move(own));
      if (!cites) return records;
    } else if (!columns_[Field::kCiting]) {
      RETURN_IF_ERROR(Describe(own.paper));
      citation.paper = std::move(own.paper);
    }

    std::vector<std::string>& cited = citation.paper.references;
    if (!cites) {
      remarks_->Note(Remark::kReferenceWithoutId, row_->line,
                     "the row has no cited paper");
    } else if (IsList(Cell(Field::kCited), citing)) {
      RETURN_IF_ERROR(AddIds(Field::kCited, citing, cited));
    } else {
      ASSIGN_OR_RETURN(cited.emplace_back(), Id(Cell(Field::kCited)));
    }
    if (cites && cited.size() == 1 && !Cell(Field::kCitedDate).empty()) {
      records.push_back({.kind = Record::Kind::kDetails,
                         .paper = {.id = cited[0]},
                         .date = Record::Date::kListed});
    }
    records.push_back(std::move(citation));
    return records;
  }

  const Row header_;
  const Columns columns_;
  std::set<absl::string_view> told_;  // Of string literals.
  // Set for the length of Read().
  const Row* row_ = nullptr;
  RecordSink* remarks_ = nullptr;
};

}  // namespace

std::unique_ptr<TableFormat> PlainTable(const Row& header,
                                        const ReadOptions& options) {
  const Columns columns(header, options);
  if (!columns.AreEnough()) return nullptr;
  return std::make_unique<Plain>(header, columns);
}

}  // namespace citecast
