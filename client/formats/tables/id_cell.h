#ifndef CITECAST_CLIENT_FORMATS_TABLES_ID_CELL_H_
#define CITECAST_CLIENT_FORMATS_TABLES_ID_CELL_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace citecast {

struct IdCell {
  std::string id;
  // What to tell the user, to follow the plural subject; usually empty.
  absl::string_view notice;
};

// Undoes what a spreadsheet did to an id that it took for a number, or fails if
// digits are lost.
absl::StatusOr<IdCell> ReadIdCell(absl::string_view cell);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_ID_CELL_H_
