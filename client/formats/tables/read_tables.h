#ifndef CITECAST_CLIENT_FORMATS_TABLES_READ_TABLES_H_
#define CITECAST_CLIENT_FORMATS_TABLES_READ_TABLES_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/record.h"
#include "client/formats/text_source.h"

namespace citecast {

// Reads any format but JSON. `head` is the start of the text, from which the
// format is told; `text` still starts at the beginning.
absl::Status ReadTables(absl::string_view head, TextSource& text,
                        const ReadOptions& options, RecordSink& sink);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_READ_TABLES_H_
