#ifndef CITECAST_CLIENT_FORMATS_TABLES_WEB_OF_SCIENCE_H_
#define CITECAST_CLIENT_FORMATS_TABLES_WEB_OF_SCIENCE_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/tables/table_format.h"
#include "client/formats/text_source.h"

namespace citecast {

// Web of Science's plain text export. WebOfScienceTable() reads its tab export.
bool IsWebOfScienceText(absl::string_view head);
absl::Status ReadWebOfScienceText(TextSource& text, TableOutput out);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_WEB_OF_SCIENCE_H_
