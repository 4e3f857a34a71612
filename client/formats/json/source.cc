#include "client/formats/json/source.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/events/ids.h"
#include "core/events/validate.h"

namespace citecast {

void Reading::OfferDate(absl::string_view field, absl::string_view text) {
  if (!date.empty()) return;
  date_field = field;
  date = std::string(text);
}

void Reading::AddReference(std::string id) {
  if (id.empty()) {
    ++references_without_id;
  } else {
    record.paper.references.push_back(std::move(id));
  }
}

void Reading::AddAuthor(absl::string_view name) {
  name = absl::StripAsciiWhitespace(name);
  if (!name.empty()) record.paper.authors.emplace_back(name);
}

absl::Status Reading::SetIds(const std::vector<std::string>& ids) {
  std::vector<std::string>& keys = record.paper.aliases;
  for (const std::string& id : ids) {
    std::string key = IdKey(id);
    if (key.empty() || std::count(keys.begin(), keys.end(), key) > 0) continue;
    if (keys.size() > kMaxAliases) {
      return absl::InvalidArgumentError(
          absl::StrCat("aliases: over the limit of ", kMaxAliases));
    }
    keys.push_back(std::move(key));
  }
  if (keys.empty()) return absl::InvalidArgumentError("id: missing");
  const auto rank = [](const std::string& key) {
    const std::optional<KnownId> id = ParseId(key);
    if (id && id->scheme == IdScheme::kDoi) return 0;
    return id && id->scheme == IdScheme::kArxiv ? 1 : 2;
  };
  const auto best = std::min_element(
      keys.begin(), keys.end(),
      [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  record.paper.id = std::move(*best);
  keys.erase(best);
  return absl::OkStatus();
}

std::string NativeId(absl::string_view prefix, absl::string_view id) {
  id = absl::StripSuffix(id, "/");
  id.remove_prefix(id.rfind('/') + 1);
  return id.empty() ? "" : absl::StrCat(prefix, id);
}

}  // namespace citecast
