#ifndef CITECAST_CLIENT_FORMATS_TABLES_EDGE_LIST_H_
#define CITECAST_CLIENT_FORMATS_TABLES_EDGE_LIST_H_

#include <optional>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/tables/table_format.h"
#include "client/formats/text_source.h"

namespace citecast {

// Two columns with "#" comments and no header, as SNAP writes them: the citing
// and the cited paper, or a paper and its date. Numbers lose leading zeros.
struct PairList {
  bool of_dates = false;
  // The ids are arXiv's YYMMNNN, and the prefix 11 marks a cross-listing.
  bool of_arxiv_numbers = false;
};

// Empty unless the start of the text looks like such a list.
std::optional<PairList> FindPairList(absl::string_view head);
absl::Status ReadPairList(PairList list, TextSource& text, TableOutput out);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_TABLES_EDGE_LIST_H_
