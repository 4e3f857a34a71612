#include "client/formats/tables/read_tables.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/formats/dated_sink.h"
#include "client/formats/tables/cells.h"
#include "client/formats/tables/columns.h"
#include "client/formats/tables/edge_list.h"
#include "client/formats/tables/row_reader.h"
#include "client/formats/tables/table_format.h"
#include "client/formats/tables/web_of_science.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

constexpr uint64_t kMaxLinesAboveHeader = 50;

struct Table {
  char separator;
  Row header;
  std::unique_ptr<TableFormat> format;
};

std::unique_ptr<TableFormat> FormatOf(const Row& header,
                                      const ReadOptions& options) {
  if (header.cells.size() < 2) return nullptr;
  for (const auto source :
       {OpenCitationsTable, WebOfScienceTable, ScopusTable}) {
    if (auto format = source(header)) return format;
  }
  return PlainTable(header, options);
}

// The header is the first line that some separator splits into known headings.
// That also passes over titles, and the "sep=;" line that Excel reads.
std::optional<Table> FindTable(absl::string_view head,
                               const ReadOptions& options) {
  for (uint64_t above = 0; above <= kMaxLinesAboveHeader; ++above) {
    for (const char separator : {',', ';', '\t', '|'}) {
      StringSource text(head);
      RowReader rows(text, separator, above);
      const absl::StatusOr<const Row*> row = rows.Next();
      if (!row.ok()) continue;
      if (*row == nullptr) return std::nullopt;
      // SNAP names its columns in a comment.
      if ((*row)->cells[0] == "# FromNodeId") return std::nullopt;
      if (auto format = FormatOf(**row, options)) {
        return Table{separator, **row, std::move(format)};
      }
    }
  }
  return std::nullopt;
}

// Without the empty cells at its end.
size_t FilledWidth(const Row& row) {
  size_t width = row.cells.size();
  while (width > 0 && row.cells[width - 1].empty()) --width;
  return width;
}

// The fence around a table that was copied from Markdown counts as one.
bool IsComment(const Row& row) {
  return row.cells.size() == 1 &&
         (absl::StartsWith(row.cells[0], "#") || row.cells[0] == "```");
}

bool RepeatsHeader(const Row& row, const Row& header) {
  return std::equal(row.cells.begin(), row.cells.begin() + FilledWidth(row),
                    header.cells.begin(),
                    header.cells.begin() + FilledWidth(header),
                    absl::EqualsIgnoreCase);
}

absl::Status ReadTable(const Table& table, TextSource& text, TableOutput out) {
  const size_t headings = FilledWidth(table.header);
  size_t usual_width = 0;  // Some programs end every row with a separator.
  bool told_short = false;
  RowReader rows(text, table.separator, table.header.line - 1);
  while (true) {
    ASSIGN_OR_RETURN(const Row* row, rows.Next());
    if (row == nullptr) break;
    const size_t width = row->cells.size();
    const size_t filled = FilledWidth(*row);
    if (filled == 0 || RepeatsHeader(*row, table.header) || IsComment(*row)) {
      continue;
    }
    if (usual_width == 0) {
      usual_width = std::max(width, table.header.cells.size());
    }
    const auto mismatch = [&](absl::string_view advice) {
      return absl::StrCat("the row has ", width,
                          width == 1 ? " cell" : " cells", " and the header ",
                          headings, "; ", advice);
    };
    if (!row->fault.empty()) {
      out.remarks.Note(Remark::kBadRecord, row->line, row->fault);
    } else if (filled > headings || width > usual_width || width == 1) {
      out.remarks.Note(Remark::kBadRecord, row->line,
                       mismatch("give each column a heading, and put quotes "
                                "around a cell that holds a separator or a "
                                "line break"));
    } else {
      if (width < headings && !std::exchange(told_short, true)) {
        out.remarks.Note(Remark::kNotice, row->line,
                         mismatch("in such rows, the cells that are missing "
                                  "are taken to be the last"));
      }
      RETURN_IF_ERROR(table.format->Read(*row, out));
    }
  }
  table.format->Finish(out.remarks);
  return absl::OkStatus();
}

absl::Status Unrecognised(absl::string_view head) {
  head = Trimmed(head);
  if (head.empty()) return absl::InvalidArgumentError("the file is empty");
  const absl::string_view first = head.substr(0, head.find_first_of("\r\n"));
  if (absl::StartsWith(head, "PK\x03\x04") ||
      absl::StartsWith(head, "\xD0\xCF\x11\xE0")) {
    return absl::InvalidArgumentError(
        "this is a workbook or an archive; save the sheet as CSV UTF-8");
  }
  if (absl::StrContains(head, '\0') || !IsUtf8(first)) {
    return absl::InvalidArgumentError(kNotUtf8);
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "the format is not known; the text starts with ", Shown(first),
      ". Expected JSON, a Web of Science export, a list of citing and cited "
      "ids, or a table whose header has id or doi and more, such as date or "
      "title, or has citing and cited. For other headings pass --column "
      "FIELD=HEADING, such as --column id=Number"));
}

absl::Status ReadAnyFormat(absl::string_view head, TextSource& text,
                           const ReadOptions& options, TableOutput out) {
  if (IsWebOfScienceText(head)) return ReadWebOfScienceText(text, out);
  if (const std::optional<Table> table = FindTable(head, options)) {
    return ReadTable(*table, text, out);
  }
  if (const std::optional<PairList> list = FindPairList(head)) {
    return ReadPairList(*list, text, out);
  }
  return Unrecognised(head);
}

}  // namespace

absl::Status ReadTables(absl::string_view head, TextSource& text,
                        const ReadOptions& options, RecordSink& sink) {
  RETURN_IF_ERROR(CheckColumnOptions(options));
  DatedSink records(options.date_order, sink);
  absl::Status status = ReadAnyFormat(head, text, options, {records, sink});
  status.Update(records.Finish());
  return status;
}

}  // namespace citecast
