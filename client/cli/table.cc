#include "client/cli/table.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "client/cli/terminal.h"

namespace citecast {
namespace {

// In code points: every byte but UTF-8's continuations.
size_t Width(const std::string& text) {
  return std::count_if(text.begin(), text.end(),
                       [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

Table::Table(std::string alignment)
    : alignment_(std::move(alignment)), widths_(alignment_.size()) {}

void Table::AddRow(std::vector<std::string> cells) {
  for (size_t i = 0; i < cells.size(); ++i) {
    cells[i] = Printable(cells[i]);
    widths_.at(i) = std::max(widths_.at(i), Width(cells[i]));
  }
  rows_.push_back({std::move(cells), ""});
}

std::string Table::ToString() const {
  std::string text;
  for (const auto& [row, below] : rows_) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths_[i] - Width(row[i]), ' ');
      absl::StrAppend(
          &line, alignment_[i] == 'r' ? padding + row[i] : row[i] + padding,
          "  ");
    }
    absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n",
                    below);
  }
  return text;
}

}  // namespace citecast
