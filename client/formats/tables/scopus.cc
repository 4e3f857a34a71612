// Scopus's CSV export, whose references are free text.

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/formats/tables/cells.h"
#include "client/formats/tables/columns.h"
#include "client/formats/tables/table_format.h"

namespace citecast {
namespace {

class Scopus : public TableFormat {
 public:
  explicit Scopus(const Row& header)
      : eid_(FindColumn(header, "EID")),
        doi_(FindColumn(header, "DOI")),
        year_(FindColumn(header, "Year")),
        title_(FindColumn(header, "Title")),
        abstract_(FindColumn(header, "Abstract")),
        authors_(FindColumn(header, "Authors")),
        references_(FindColumn(header, "References")) {}

  absl::Status Read(const Row& row, TableOutput out) override {
    Record record = {.line = row.line};
    PaperEvent& paper = record.paper;
    paper.id = std::string(CellAt(row, eid_));
    if (std::optional<std::string> doi = FindDoi(CellAt(row, doi_))) {
      if (!paper.id.empty()) paper.aliases.push_back(paper.id);
      paper.id = *std::move(doi);
    }
    paper.title = std::string(CellAt(row, title_));
    const absl::string_view abstract = Given(CellAt(row, abstract_));
    const size_t copyright = abstract.rfind("©");
    // Some abstracts start with the notice, which has no clear end.
    paper.abstract = std::string(
        copyright == 0 ? abstract : Trimmed(abstract.substr(0, copyright)));
    paper.authors = SplitNames(Given(CellAt(row, authors_)));
    for (const absl::string_view reference :
         absl::StrSplit(CellAt(row, references_), "; ", absl::SkipEmpty())) {
      if (std::optional<std::string> doi = FindDoi(reference)) {
        paper.references.push_back(*std::move(doi));
        has_references_ = true;
      } else if (absl::StrContains(reference, '(')) {
        // A piece without a year in brackets is an author of the next one.
        out.remarks.Note(Remark::kReferenceWithoutId, row.line,
                         "a reference has no DOI");
      }
    }
    return out.records.Add(std::move(record), "Year", CellAt(row, year_));
  }

  void Finish(RecordSink& remarks) override {
    if (has_references_) return;
    remarks.Note(Remark::kNoUsableReferences, 0,
                 "this Scopus export gives papers but no citations, as Scopus "
                 "writes references without ids; look up the same DOIs in "
                 "OpenAlex, Crossref or OpenCitations, or export the papers "
                 "from Web of Science with \"Full Record and Cited "
                 "References\", and import that");
  }

 private:
  // Scopus fills a gap with "[No abstract available]" or the like.
  static absl::string_view Given(absl::string_view cell) {
    return absl::StartsWith(cell, "[No ") ? "" : cell;
  }

  const Column eid_;
  const Column doi_;
  const Column year_;
  const Column title_;
  const Column abstract_;
  const Column authors_;
  const Column references_;
  bool has_references_ = false;
};

}  // namespace

std::unique_ptr<TableFormat> ScopusTable(const Row& header) {
  if (!FindColumn(header, "EID") || !FindColumn(header, "Year")) return nullptr;
  return std::make_unique<Scopus>(header);
}

}  // namespace citecast
