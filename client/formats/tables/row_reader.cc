#include "client/formats/tables/row_reader.h"

#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/formats/tables/cells.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

constexpr size_t kBufferStepBytes = 64 << 10;

std::string TooLong() {
  return absl::StrCat("the row is over ", kMaxLineBytes >> 20, " MiB");
}

}  // namespace

RowReader::RowReader(TextSource& text, char separator, uint64_t skipped_lines)
    : lines_(text), separator_(separator), skipped_lines_(skipped_lines) {
  csv_init(&parser_, CSV_STRICT);
  csv_set_delim(&parser_, separator);
  csv_set_blk_size(&parser_, kBufferStepBytes);
  // By default a tab counts as space, even where it is the separator.
  csv_set_space_func(&parser_, [](unsigned char c) { return int{c == ' '}; });
}

RowReader::~RowReader() { csv_free(&parser_); }

absl::StatusOr<const Row*> RowReader::Next() {
  std::optional<LineReader::Line> line;
  do {
    ASSIGN_OR_RETURN(line, lines_.Next());
    if (!line) return nullptr;
  } while (lines_.line_number() <= skipped_lines_);

  row_.cells.clear();
  row_.line = lines_.line_number();
  row_.fault = IsUtf8(line->text) ? "" : kNotUtf8;
  if (line->too_long) return Error(TooLong());
  if (absl::StrContains(line->text, '"')) {
    RETURN_IF_ERROR(ReadQuotedRow(line->text));
  } else {
    SplitAtSeparators(line->text);
  }
  if (row_.cells.size() > kMaxColumns) {
    return Error(absl::StrCat("the row has over ", kMaxColumns, " cells"));
  }
  return &row_;
}

absl::Status RowReader::ReadQuotedRow(absl::string_view first_line) {
  row_ended_ = false;
  ASSIGN_OR_RETURN(bool well_formed, Feed(first_line));
  if (!well_formed) {
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    row_.cells.clear();
    SplitAtSeparators(first_line);
    // Many programs that write tabs take a quote for text like any other.
    if (separator_ != '\t') {
      row_.fault = "a quote inside a quoted cell must be doubled";
    }
    return absl::OkStatus();
  }
  for (size_t bytes = first_line.size();;) {
    RETURN_IF_ERROR(Feed("\n").status());
    if (row_ended_) return absl::OkStatus();
    ASSIGN_OR_RETURN(const auto line, lines_.Next());
    if (!line) break;
    bytes += line->text.size() + 1;
    if (line->too_long || bytes > kMaxLineBytes) {
      return Error(absl::StrCat(TooLong(), ", or a quote is never closed"));
    }
    if (!IsUtf8(line->text)) row_.fault = kNotUtf8;
    ASSIGN_OR_RETURN(well_formed, Feed(line->text));
    if (!well_formed) break;
  }
  return Error(
      "a quote is never closed; close it, and double any quote inside the "
      "cell");
}

// False if a quoted cell goes on after its closing quote.
absl::StatusOr<bool> RowReader::Feed(absl::string_view text) {
  const auto parse = [this](absl::string_view piece, unsigned char options) {
    csv_set_opts(&parser_, options);
    return csv_parse(
        &parser_, piece.data(), piece.size(),
        [](void* cell, size_t size, void* self) {
          static_cast<RowReader*>(self)->AddCell(
              {static_cast<const char*>(cell), size});
        },
        [](int /*ending*/, void* self) {
          static_cast<RowReader*>(self)->row_ended_ = true;
        },
        this);
  };
  while (true) {
    text.remove_prefix(parse(text, CSV_STRICT));
    if (text.empty()) return true;
    if (csv_error(&parser_) != CSV_EPARSE) {
      return Error(csv_strerror(csv_error(&parser_)));
    }
    if (parser_.quoted != 0) return false;
    // A quote in the middle of an unquoted cell is text.
    text.remove_prefix(parse(text.substr(0, 1), 0));
  }
}

void RowReader::SplitAtSeparators(absl::string_view line) {
  for (const absl::string_view cell : absl::StrSplit(line, separator_)) {
    AddCell(cell);
  }
}

void RowReader::AddCell(absl::string_view cell) {
  if (row_.cells.size() <= kMaxColumns) row_.cells.emplace_back(Trimmed(cell));
}

absl::Status RowReader::Error(absl::string_view cause) const {
  return absl::InvalidArgumentError(
      absl::StrCat("line ", row_.line, ": ", cause));
}

}  // namespace citecast
