#include "core/evaluation/chronicle.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "absl/container/flat_hash_map.h"

namespace citecast {
namespace {

using Places = absl::flat_hash_map<std::string, size_t>;

void AddNames(const PaperEvent& paper, size_t place, Places& places) {
  places.try_emplace(paper.id, place);
  for (const std::string& alias : paper.aliases)
    places.try_emplace(alias, place);
}

std::optional<size_t> FindPlace(const PaperEvent& paper, const Places& places) {
  auto found = places.find(paper.id);
  for (const std::string& alias : paper.aliases) {
    if (found == places.end()) found = places.find(alias);
  }
  if (found == places.end()) return std::nullopt;
  return found->second;
}

void Absorb(PaperEvent more, PaperEvent& paper) {
  if (more.time) paper.time = more.time;
  if (!more.title.empty()) paper.title = std::move(more.title);
  if (!more.abstract.empty()) paper.abstract = std::move(more.abstract);
  if (!more.authors.empty()) paper.authors = std::move(more.authors);
  if (!more.topics.empty()) paper.topics = std::move(more.topics);
  for (std::string& id : more.references)
    paper.references.push_back(std::move(id));
  more.aliases.push_back(std::move(more.id));
  for (std::string& id : more.aliases) {
    if (id != paper.id && std::find(paper.aliases.begin(), paper.aliases.end(),
                                    id) == paper.aliases.end()) {
      paper.aliases.push_back(std::move(id));
    }
  }
}

std::vector<PaperEvent> OneRecordEach(std::vector<Event> events) {
  std::vector<PaperEvent> papers;
  Places places;
  for (Event& event : events) {
    PaperEvent record;
    auto* citation = std::get_if<CitationEvent>(&event.kind);
    if (citation != nullptr) {
      record = {.id = std::move(citation->citer),
                .time = citation->time,
                .references = {std::move(citation->cited)}};
    } else if (auto* paper = std::get_if<PaperEvent>(&event.kind)) {
      record = std::move(*paper);
    } else {
      continue;
    }
    const size_t place = FindPlace(record, places).value_or(papers.size());
    AddNames(record, place, places);
    if (place == papers.size()) {
      papers.push_back(std::move(record));
    } else {
      if (citation != nullptr && papers[place].time) record.time.reset();
      Absorb(std::move(record), papers[place]);
    }
  }
  return papers;
}

}  // namespace

Chronicled Chronicle(std::vector<Event> events) {
  std::vector<PaperEvent> papers = OneRecordEach(std::move(events));
  const auto dated = std::find_if(papers.begin(), papers.end(),
                                  [](const PaperEvent& p) { return p.time; });
  absl::Time time = dated == papers.end() ? absl::UnixEpoch() : *dated->time;
  for (PaperEvent& paper : papers)
    paper.time = time = paper.time.value_or(time);
  const auto earlier = [](const PaperEvent& a, const PaperEvent& b) {
    return *a.time < *b.time;
  };
  if (!std::is_sorted(papers.begin(), papers.end(), earlier)) {
    std::stable_sort(papers.begin(), papers.end(), earlier);
  }

  Places places;
  for (size_t place = 0; place < papers.size(); ++place) {
    AddNames(papers[place], place, places);
  }
  uint64_t unknown = 0;
  for (size_t place = 0; place < papers.size(); ++place) {
    std::erase_if(papers[place].references, [&](const std::string& id) {
      const auto found = places.find(id);
      if (found == places.end()) ++unknown;
      return found == places.end() || found->second >= place;
    });
  }
  return {std::move(papers), unknown};
}

}  // namespace citecast
