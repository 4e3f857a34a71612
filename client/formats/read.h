#ifndef CITECAST_CLIENT_FORMATS_READ_H_
#define CITECAST_CLIENT_FORMATS_READ_H_

#include "absl/status/status.h"
#include "client/formats/record.h"
#include "client/formats/text_source.h"

namespace citecast {

// Tells the format from the start of the text, and hands its records to `sink`.
// An error means that the rest could not be read; its message starts with
// "line N: " where that is known.
absl::Status ReadRecords(TextSource& text, const ReadOptions& options,
                         RecordSink& sink);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_READ_H_
