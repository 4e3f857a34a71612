#ifndef CITECAST_CLIENT_FORMATS_JSON_SPLITTER_H_
#define CITECAST_CLIENT_FORMATS_JSON_SPLITTER_H_

#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/formats/json/json.h"
#include "client/formats/record.h"
#include "client/formats/text_source.h"

namespace citecast {

inline constexpr size_t kMaxJsonDepth = 100;

// Calls `read` with each record of a text and the line where it starts, until
// it returns an error. The text is any sequence of objects, lists of them, and
// API pages that hold such a list. Only one record, of up to kMaxLineBytes, is
// in memory at a time. What is no record is noted in `sink` as a bad one.
absl::Status SplitJson(
    TextSource& text, RecordSink& sink,
    absl::FunctionRef<absl::Status(Json record, uint64_t line)> read);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_SPLITTER_H_
