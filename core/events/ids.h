#ifndef CITECAST_CORE_EVENTS_IDS_H_
#define CITECAST_CORE_EVENTS_IDS_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace citecast {

enum class IdScheme { kDoi, kArxiv, kOpenAlex };

struct KnownId {
  IdScheme scheme;
  // "10.1000/abc" in lower case; "hep-th/9711200" or "2101.00001" without a
  // version, also for arXiv's own DOIs; "W2741809807".
  std::string text;
};

// Recognises a DOI, an arXiv id or an OpenAlex id in its usual spellings: bare,
// with a prefix such as "doi:", or as a URL.
std::optional<KnownId> ParseId(absl::string_view id);

// What all the spellings of an id share. Any other id is its own key.
std::string IdKey(absl::string_view id);

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_IDS_H_
