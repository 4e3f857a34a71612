#include "core/evaluation/chronicle.h"

#include <string>
#include <utility>
#include <variant>

#include "absl/container/flat_hash_map.h"

namespace citecast {

Chronicled Chronicle(std::vector<Event> events) {
  Chronicled result;
  absl::flat_hash_map<std::string, size_t> places;
  for (Event& event : events) {
    auto& paper = std::get<PaperEvent>(event.kind);
    paper.time = paper.time.value_or(absl::UnixEpoch());
    places.try_emplace(paper.id, result.papers.size());
    result.papers.push_back(std::move(paper));
  }
  for (size_t place = 0; place < result.papers.size(); ++place) {
    std::erase_if(result.papers[place].references, [&](const std::string& id) {
      const auto found = places.find(id);
      if (found == places.end()) ++result.unknown_references;
      return found == places.end() || found->second >= place;
    });
  }
  return result;
}

}  // namespace citecast
