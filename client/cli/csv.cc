#include "client/cli/csv.h"

#include "absl/strings/str_replace.h"

namespace citecast {

void Csv::AddCell(absl::string_view text) {
  const bool formula = text.find_first_of("=+-@\t\r\n") == 0;
  absl::StrAppend(&text_, "\"", formula ? "'" : "",
                  absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\",");
}

}  // namespace citecast
