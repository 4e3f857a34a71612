#ifndef CITECAST_CLIENT_FORMATS_TABLES_CELLS_H_
#define CITECAST_CLIENT_FORMATS_TABLES_CELLS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/base/utf8.h"

namespace citecast {

inline constexpr absl::string_view kNotUtf8 =
    "the text is not UTF-8; save the file as UTF-8, or name its encoding, such "
    "as with --encoding windows-1252";

bool IsDigits(absl::string_view text);  // False if it is empty.

// Without surrounding spaces, non-breaking ones too.
absl::string_view Trimmed(absl::string_view text);

// The start of a cell, quoted for a message.
std::string Shown(absl::string_view cell);

// Whether a cell is empty, or says so with NA, null or the like.
bool IsMissing(absl::string_view cell);

// The lists below are written with ";", "|" or line breaks, or as in JSON,
// Python or R. A list over an event's limit is cut to one item more than that.

// Commas and spaces separate ids too, unless `own_id`, the id of the same row,
// shows that ids hold them.
std::vector<std::string> SplitIds(absl::string_view cell,
                                  absl::string_view own_id);

// Commas and "and" separate names too, but "Surname, I." is one name.
std::vector<std::string> SplitNames(absl::string_view cell);

// Empty unless every item is a number.
std::optional<std::vector<float>> SplitNumbers(absl::string_view cell);

// The first DOI in free text, as IdKey() spells it.
std::optional<std::string> FindDoi(absl::string_view text);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_CELLS_H_
