#ifndef CITECAST_CLIENT_CLI_TABLE_H_
#define CITECAST_CLIENT_CLI_TABLE_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

namespace citecast {

// Lines up rows of text. Every cell is made Printable().
class Table {
 public:
  // One letter for each column: 'l' aligns it left, and 'r' right.
  explicit Table(std::string alignment);

  // A row may be shorter than the table is wide.
  void AddRow(std::vector<std::string> cells);
  // A row of texts and numbers.
  template <typename... Cells>
  void Add(const Cells&... cells) {
    AddRow({absl::StrCat(cells)...});
  }

  // Lines to go under the last row as they are, such as another table's.
  void AddBelow(const std::string& lines) { rows_.back().below += lines; }

  std::string ToString() const;

 private:
  struct Row {
    std::vector<std::string> cells;
    std::string below;
  };

  std::string alignment_;
  std::vector<size_t> widths_;
  std::vector<Row> rows_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_TABLE_H_
