#ifndef CITECAST_CLIENT_FORMATS_JSON_READ_JSON_H_
#define CITECAST_CLIENT_FORMATS_JSON_READ_JSON_H_

#include "absl/status/status.h"
#include "client/formats/record.h"
#include "client/formats/text_source.h"

namespace citecast {

// Reads JSON in any layout. Each record's keys tell which service it is from.
absl::Status ReadJson(TextSource& text, const ReadOptions& options,
                      RecordSink& sink);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_READ_JSON_H_
