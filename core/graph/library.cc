#include "core/graph/library.h"

#include <xxhash.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/text.h"
#include "core/events/ids.h"

namespace citecast {

namespace {

// Never a part of UTF-8.
constexpr char kSeparator = '\xFF';

// Each part follows a separator.
std::vector<std::string> Split(absl::Span<const char> parts) {
  if (parts.empty()) return {};
  return absl::StrSplit(absl::string_view(parts.data() + 1, parts.size() - 1),
                        kSeparator);
}

}  // namespace

absl::string_view PaperRecord::title() const {
  const absl::string_view all(heading.data(), heading.size());
  return all.substr(0, all.find(kSeparator));
}

std::vector<std::string> PaperRecord::authors() const {
  return Split(absl::MakeConstSpan(heading).subspan(title().size()));
}

void PaperRecord::SetHeading(absl::string_view title,
                             absl::Span<const std::string> authors) {
  std::string all(title);
  for (const std::string& author : authors) (all += kSeparator) += author;
  heading = SmallArray<char>(all);
}

std::vector<std::string> PaperRecord::aliases() const {
  return Split(other_ids);
}

void PaperRecord::AddAlias(absl::string_view alias) {
  other_ids.insert(other_ids.end(), kSeparator);
  for (const char byte : alias) other_ids.insert(other_ids.end(), byte);
}

IdHash HashId(absl::string_view id) {
  const std::string key = IdKey(id);
  const XXH128_hash_t hash = XXH3_128bits(key.data(), key.size());
  return {static_cast<uint32_t>(hash.low64),
          static_cast<uint32_t>(hash.low64 >> 32),
          static_cast<uint32_t>(hash.high64)};
}

std::optional<PaperIndex> Library::Lookup(absl::string_view id) const {
  const auto found = ids.find(HashId(id));
  if (found == ids.end()) return std::nullopt;
  return found->second;
}

std::vector<std::optional<PaperIndex>> Library::LookupAll(
    absl::Span<const std::string> names) const {
  std::vector<IdHash> hashes;
  hashes.reserve(names.size());
  for (const std::string& name : names)
    ids.prefetch(hashes.emplace_back(HashId(name)));
  std::vector<std::optional<PaperIndex>> found(names.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const auto entry = ids.find(hashes[i]);
    if (entry == ids.end()) continue;
    found[i] = entry->second;
    __builtin_prefetch(&papers[entry->second].presence);
  }
  return found;
}

std::optional<PaperIndex> Library::Find(absl::string_view id) const {
  const std::optional<PaperIndex> paper = Lookup(id);
  return paper && present(*paper) ? paper : std::nullopt;
}

Proportions Library::CitingTopics(PaperIndex paper) const {
  if (papers[paper].topic_source == TopicSource::kReferences) return {};
  return own_topics.Of(paper);
}

void Library::ReplaceTopics(PaperIndex paper, Shares shares) {
  topic_revisions.Count(paper);
  own_topics.Set(paper, shares);
}

absl::StatusOr<PaperIndex> Library::Require(absl::string_view field,
                                            absl::string_view id) const {
  if (const std::optional<PaperIndex> paper = Find(id)) return *paper;
  return absl::NotFoundError(
      absl::StrCat(field, ": paper ", Quoted(id),
                   Lookup(id) ? " was removed" : " is not in the library"));
}

}  // namespace citecast
