#include "core/graph/library.h"

#include "absl/strings/str_cat.h"
#include "core/base/text.h"
#include "core/events/ids.h"

namespace citecast {

const Proportions& PaperRecord::CitingTopics() const {
  static const auto* const kNone = new Proportions;
  return topic_source == TopicSource::kReferences ? *kNone : topics;
}

std::optional<PaperIndex> Library::Lookup(absl::string_view id) const {
  const auto found = ids.find(IdKey(id));
  if (found == ids.end()) return std::nullopt;
  return found->second;
}

std::optional<PaperIndex> Library::Find(absl::string_view id) const {
  const std::optional<PaperIndex> paper = Lookup(id);
  return paper && present(*paper) ? paper : std::nullopt;
}

absl::StatusOr<PaperIndex> Library::Require(absl::string_view field,
                                            absl::string_view id) const {
  if (const std::optional<PaperIndex> paper = Find(id)) return *paper;
  return absl::NotFoundError(
      absl::StrCat(field, ": paper ", Quoted(id),
                   Lookup(id) ? " was removed" : " is not in the library"));
}

}  // namespace citecast
