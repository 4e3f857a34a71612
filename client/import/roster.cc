#include "client/import/roster.h"

#include <xxhash.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/match.h"
#include "core/events/dates.h"
#include "core/events/ids.h"

namespace citecast {
namespace {

Fingerprint Hash(absl::string_view name) {
  const XXH128_hash_t hash = XXH3_128bits(name.data(), name.size());
  return {hash.low64, hash.high64};
}

void OfferDate(const std::optional<absl::Time>& time, Record::Date date,
               Roster::Entry& entry) {
  if (!time) return;
  if (entry.time && !IsVaguer(*entry.time, *time)) {
    // As on the server, the first citation dates its citer.
    const bool corrects = date == entry.date && date != Record::Date::kListed;
    if (date <= entry.date && !corrects) return;
  }
  if (!entry.time || !IsVaguer(*time, *entry.time)) entry.time = time;
  entry.date = std::max(entry.date, date);
}

void OfferIdentity(const std::string& id, Record::Kind kind, uint64_t order,
                   Roster::Entry& entry) {
  if (std::tie(kind, order) >= std::tie(entry.kind, entry.order)) return;
  entry.id = id;
  entry.kind = kind;
  entry.order = order;
}

}  // namespace

Roster::Entry& Roster::Enter(const Record& record) {
  records_ += 2;
  Index index = Mention(record.paper.id);
  for (const std::string& alias : record.paper.aliases) {
    index = Merge(index, Name(alias, index));
  }
  if (!record.match_key.empty()) {
    auto& [first, second] =
        matches_.try_emplace(Hash(record.match_key), index, index)
            .first->second;
    if (Root(first) == Root(second)) second = index;
  }
  Entry& entry = entries_[index];
  OfferIdentity(record.paper.id, record.kind, records_, entry);
  OfferDate(record.paper.time, record.date, entry);
  return entry;
}

Roster::Index Roster::Mention(const std::string& id) {
  return Name(id, std::nullopt);
}

Roster::Index Roster::Name(const std::string& id, std::optional<Index> paper) {
  const auto next = static_cast<Index>(entries_.size());
  const Index index =
      names_.try_emplace(Hash(IdKey(id)), Named{paper.value_or(next)})
          .first->second.index;
  if (index == next) {
    entries_.push_back({.id = id,
                        .order = records_,
                        .merged_into = next,
                        .next_merged = next});
    depths_.push_back(0);
  }
  return Root(index);
}

Roster::Index Roster::Root(Index index) const {
  while (entries_[index].merged_into != index) {
    index = entries_[index].merged_into;
  }
  return index;
}

Roster::Index Roster::Merge(Index a, Index b) {
  if (a == b) return a;
  if (depths_[a] < depths_[b]) std::swap(a, b);
  if (depths_[a] == depths_[b]) ++depths_[a];
  Entry& kept = entries_[a];
  Entry& merged = entries_[b];
  merged.merged_into = a;
  std::swap(kept.next_merged, merged.next_merged);
  OfferIdentity(merged.id, merged.kind, merged.order, kept);
  OfferDate(merged.time, merged.date, kept);
  return a;
}

std::optional<Roster::Index> Roster::Search(absl::string_view reference) const {
  if (absl::StartsWith(reference, kMatchPrefix)) {
    const auto found = matches_.find(Hash(reference));
    if (found == matches_.end()) return std::nullopt;
    const Index first = Root(found->second.first);
    if (first != Root(found->second.second)) return std::nullopt;
    return first;
  }
  const auto found = names_.find(Hash(IdKey(reference)));
  if (found == names_.end()) return std::nullopt;
  return Root(found->second.index);
}

std::vector<Roster::Found> Roster::Find(
    const std::vector<std::string>& references) const {
  std::vector<Fingerprint> hashes;
  hashes.reserve(references.size());
  for (const std::string& id : references)
    names_.prefetch(hashes.emplace_back(Hash(id)));
  std::vector<Found> found(references.size());
  for (size_t i = 0; i < references.size(); ++i) {
    const auto named = names_.find(hashes[i]);
    found[i] = named != names_.end() && named->second.is_own_id
                   ? Found{named->second.index, true}
                   : Found{Search(references[i])};
  }
  return found;
}

void Roster::MarkOwnIds(const std::vector<Index>& papers) {
  for (const Index paper : papers) {
    const auto named = names_.find(Hash(entries_[paper].id));
    if (named != names_.end()) named->second = {paper, true};
  }
}

std::vector<Roster::Index> Roster::Papers() const {
  std::vector<Index> papers;
  for (Index index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    if (entry.merged_into == index && entry.is_paper()) papers.push_back(index);
  }
  const auto earlier = [this](Index a, Index b) {
    return entries_[a].order < entries_[b].order;
  };
  if (!std::is_sorted(papers.begin(), papers.end(), earlier))
    std::stable_sort(papers.begin(), papers.end(), earlier);
  return papers;
}

}  // namespace citecast
