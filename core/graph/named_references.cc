#include "core/graph/named_references.h"

#include <algorithm>
#include <utility>

#include "core/base/sorted.h"
#include "core/events/ids.h"

namespace citecast {

bool NamedReferences::Add(PaperIndex citer, absl::string_view id) {
  auto& [key, citers] = *citers_.try_emplace(IdKey(id)).first;
  if (!InsertSorted(citers, citer)) return false;
  ids_[citer].push_back(&key);
  ++size_;
  return true;
}

bool NamedReferences::Remove(PaperIndex citer, absl::string_view id) {
  const auto found = citers_.find(IdKey(id));
  if (found == citers_.end() || !EraseSorted(found->second, citer))
    return false;
  Unlist(citer, &found->first);
  if (found->second.empty()) citers_.erase(found);
  return true;
}

bool NamedReferences::Contains(PaperIndex citer, absl::string_view id) const {
  const auto found = citers_.find(IdKey(id));
  return found != citers_.end() &&
         std::binary_search(found->second.begin(), found->second.end(), citer);
}

std::vector<std::string> NamedReferences::From(PaperIndex citer) const {
  std::vector<std::string> ids;
  if (const auto found = ids_.find(citer); found != ids_.end()) {
    for (const std::string* id : found->second) ids.push_back(*id);
  }
  return ids;
}

std::vector<PaperIndex> NamedReferences::Citers() const {
  std::vector<PaperIndex> citers;
  citers.reserve(ids_.size());
  for (const auto& [citer, ids] : ids_) citers.push_back(citer);
  return citers;
}

std::vector<PaperIndex> NamedReferences::TakeTo(absl::string_view id) {
  const auto found = citers_.find(IdKey(id));
  if (found == citers_.end()) return {};
  std::vector<PaperIndex> citers = std::move(found->second);
  for (const PaperIndex citer : citers) Unlist(citer, &found->first);
  citers_.erase(found);
  return citers;
}

std::vector<std::string> NamedReferences::TakeFrom(PaperIndex citer) {
  std::vector<std::string> ids = From(citer);
  for (size_t i = ids.size(); i-- > 0;) Remove(citer, ids[i]);
  return ids;
}

void NamedReferences::Unlist(PaperIndex citer, const std::string* id) {
  std::vector<const std::string*>& ids = ids_[citer];
  ids.erase(std::find(ids.rbegin(), ids.rend(), id).base() - 1);
  if (ids.empty()) ids_.erase(citer);
  --size_;
}

}  // namespace citecast
