#ifndef CITECAST_CLIENT_CLI_CSV_H_
#define CITECAST_CLIENT_CLI_CSV_H_

#include <string>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace citecast {

// Builds an RFC 4180 file. Text that a spreadsheet would take for a formula
// gets a leading apostrophe.
class Csv {
 public:
  // A row of texts and numbers.
  template <typename... Cells>
  void Add(const Cells&... cells) {
    (AddCell(cells), ...);
    EndRow();
  }

  void AddCell(absl::string_view text);
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  void AddCell(T number) {
    absl::StrAppend(&text_, number, ",");
  }
  // The row must have a cell.
  void EndRow() { text_.replace(text_.size() - 1, 1, "\r\n"); }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_CSV_H_
