#ifndef CITECAST_CLIENT_FORMATS_TABLES_ROW_READER_H_
#define CITECAST_CLIENT_FORMATS_TABLES_ROW_READER_H_

#include <csv.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/line_reader.h"
#include "client/formats/text_source.h"

namespace citecast {

inline constexpr size_t kMaxColumns = 16'384;

struct Row {
  std::vector<std::string> cells;  // Without quotes and surrounding space.
  uint64_t line = 0;               // Where it starts.
  absl::string_view fault;         // If not empty, why it cannot be used.
};

// Splits CSV and its relatives into rows, in bounded memory.
class RowReader {
 public:
  // Borrows `text`, and passes over its first `skipped_lines`.
  RowReader(TextSource& text, char separator, uint64_t skipped_lines);
  RowReader(const RowReader&) = delete;
  RowReader& operator=(const RowReader&) = delete;
  ~RowReader();

  // Valid until the next call; null at the end. After an error, such as an
  // unclosed quote or a row over kMaxLineBytes, the rest cannot be read.
  absl::StatusOr<const Row*> Next();

 private:
  absl::Status ReadQuotedRow(absl::string_view first_line);
  absl::StatusOr<bool> Feed(absl::string_view text);
  void SplitAtSeparators(absl::string_view line);
  void AddCell(absl::string_view cell);
  absl::Status Error(absl::string_view cause) const;

  LineReader lines_;
  const char separator_;
  const uint64_t skipped_lines_;
  csv_parser parser_{};
  Row row_;
  bool row_ended_ = false;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_ROW_READER_H_
