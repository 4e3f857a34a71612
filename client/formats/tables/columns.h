#ifndef CITECAST_CLIENT_FORMATS_TABLES_COLUMNS_H_
#define CITECAST_CLIENT_FORMATS_TABLES_COLUMNS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/record.h"
#include "client/formats/tables/row_reader.h"

namespace citecast {

// The place of a cell in its row; empty if the table has no such column.
using Column = std::optional<size_t>;

// Headings match whatever their letter case, spaces and punctuation.
Column FindColumn(const Row& header, absl::string_view heading);

// Empty if the column or the value is missing.
absl::string_view CellAt(const Row& row, Column column);

enum class Field : uint8_t {
  kId,
  kDoi,
  kArxiv,
  kTitle,
  kAbstract,
  kAuthors,
  kDate,
  kYear,
  kMonth,
  kDay,
  kReferences,
  kAliases,
  kTopics,
  kCiting,
  kCited,
  kCitedDate,
};
inline constexpr size_t kFieldCount = 16;

// Fails if --column names a field that does not exist.
absl::Status CheckColumnOptions(const ReadOptions& options);

// The column of each field of a plain table: the one that --column names, or
// else the one with the most usual heading.
class Columns {
 public:
  Columns(const Row& header, const ReadOptions& options);

  Column operator[](Field field) const {
    return columns_[static_cast<size_t>(field)];
  }
  // The headings of the columns that no field has.
  std::vector<std::string> Unused(const Row& header) const;
  // Whether they say which paper a row is about, and something about it.
  bool AreEnough() const;

 private:
  Column& At(Field field) { return columns_[static_cast<size_t>(field)]; }
  bool Uses(size_t column) const;

  std::array<Column, kFieldCount> columns_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_COLUMNS_H_
