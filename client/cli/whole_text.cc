#include "client/cli/whole_text.h"

#include "absl/strings/str_cat.h"
#include "client/formats/files.h"
#include "core/base/status_macros.h"

namespace citecast {

absl::StatusOr<std::string> ReadWholeText(const std::string& path,
                                          const std::string& encoding,
                                          size_t max_bytes) {
  std::string text;
  int members = 0;
  const auto read = [&](FileText& file) {
    if (++members > 1) {
      return absl::InvalidArgumentError("it is an archive, not plain text");
    }
    while (true) {
      ASSIGN_OR_RETURN(const absl::string_view piece, file.Read());
      if (piece.empty()) return absl::OkStatus();
      absl::StrAppend(&text, piece);
      if (text.size() > max_bytes) {
        return absl::InvalidArgumentError(
            absl::StrCat("it is over the limit of ", max_bytes, " bytes"));
      }
    }
  };
  const absl::Status status = ForEachText({.path = path}, encoding, read);
  if (!status.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, ": ", status.message()));
  }
  return text;
}

}  // namespace citecast
