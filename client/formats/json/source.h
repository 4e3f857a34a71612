#ifndef CITECAST_CLIENT_FORMATS_JSON_SOURCE_H_
#define CITECAST_CLIENT_FORMATS_JSON_SOURCE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "client/formats/json/json.h"
#include "client/formats/record.h"

namespace citecast {

// What a source makes of one JSON object.
struct Reading {
  enum class References : uint8_t { kNotExpected, kListed, kLeftOut };

  // Without an id, there is nothing to pass on.
  Record record;
  absl::string_view date_field;
  std::string date;  // As written; empty if there is none.
  References references = References::kNotExpected;
  size_t references_without_id = 0;
  std::vector<absl::string_view> unknown_keys;

  // Takes the first date that it is given.
  void OfferDate(absl::string_view field, absl::string_view text);
  // An empty id is counted as a reference without one.
  void AddReference(std::string id);
  void AddAuthor(absl::string_view name);
  // The first DOI names the paper, or else the first arXiv id, or else the
  // first id. The others are its aliases. Fails if all are empty.
  absl::Status SetIds(const std::vector<std::string>& ids);
};

// The records of one service.
struct JsonSource {
  bool (*recognises)(Json object);
  // An error, of the form "field: reason", makes it a bad record.
  absl::Status (*read)(Json object, Reading& reading);
  // For a file in which every list of references is left out.
  absl::string_view without_references;
};

extern const JsonSource kCitecastSource;
extern const JsonSource kCrossrefSource;
extern const JsonSource kInspireSource;
extern const JsonSource kOpenAlexSource;
extern const JsonSource kSemanticScholarBulkSource;
extern const JsonSource kSemanticScholarLinkSource;
extern const JsonSource kSemanticScholarSource;

// `prefix` and what follows the last slash of `id`; empty if nothing does.
std::string NativeId(absl::string_view prefix, absl::string_view id);

}  // namespace citecast

#endif  // CITECAST_CLIENT_FORMATS_JSON_SOURCE_H_
