#include "core/events/parts.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "core/events/validate.h"

namespace citecast {
namespace {

// An event of this size fits in a request of 4 MiB.
constexpr size_t kRoomyBytes = size_t{3} << 20;

void AddParts(const PaperEvent& paper,
              std::vector<std::string> PaperEvent::*field, size_t limit,
              std::vector<PaperEvent>& parts) {
  const std::vector<std::string>& ids = paper.*field;
  (parts.front().*field).clear();
  for (size_t first = 0; first < ids.size(); first += limit) {
    parts.push_back({.id = paper.id});
    (parts.back().*field)
        .assign(ids.begin() + first,
                ids.begin() + std::min(first + limit, ids.size()));
  }
}

}  // namespace

bool FitsOneEvent(const PaperEvent& paper) {
  return paper.references.size() <= kMaxReferences &&
         paper.aliases.size() <= kMaxAliases && BytesOf(paper) <= kRoomyBytes;
}

std::vector<PaperEvent> SplitIntoEvents(const PaperEvent& paper) {
  std::vector<PaperEvent> parts = {paper};
  AddParts(paper, &PaperEvent::aliases, kMaxAliases, parts);
  AddParts(paper, &PaperEvent::references, kRoomyBytes / kMaxIdBytes, parts);
  return parts;
}

}  // namespace citecast
