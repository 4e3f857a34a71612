// The events that the engine follows. proto/citecast/v1/events.proto gives the
// meaning of each field.

#ifndef CITECAST_CORE_EVENTS_EVENT_H_
#define CITECAST_CORE_EVENTS_EVENT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/time/time.h"
#include "core/events/settings.h"

namespace citecast {

struct PaperEvent {
  std::string id;
  std::optional<absl::Time> time;
  std::string title;
  std::string abstract;
  std::vector<std::string> authors;
  std::vector<std::string> references;
  std::vector<float> topics;
  std::vector<std::string> aliases;
  bool tentative_time = false;
};

// About what the record takes in memory.
inline size_t BytesOf(const PaperEvent& paper) {
  size_t bytes = sizeof(paper) + paper.id.size() + paper.title.size() +
                 paper.abstract.size() + paper.topics.size() * sizeof(float);
  for (const auto* list : {&paper.authors, &paper.references, &paper.aliases}) {
    for (const std::string& text : *list)
      bytes += sizeof(std::string) + text.size();
  }
  return bytes;
}

struct CitationEvent {
  std::string citer;
  std::string cited;
  std::optional<absl::Time> time;
};

struct RemovalEvent {
  std::string id;
  std::string cited;  // Empty to remove the paper itself.
};

struct UpdateEvent {
  std::string key;  // Empty if the event is never a duplicate.
};

// Fits the topics anew.
struct RefreshEvent {};

// Changes how the model learns from here on.
struct SettingsEvent {
  ModelSettings settings;
};

// Marks a restore: this event has the number `sequence`, and the numbers that
// it passes over are lost.
struct RestoreEvent {
  uint64_t sequence = 0;
};

// Holds the place of something that could not be read as an event, so that it
// gets its own receipt.
struct MalformedEvent {
  std::string reason;
};

enum class Learning {
  kLearn,    // Learn, and update at q.
  kHistory,  // Only build the graph.
  kHold,     // Learn, but fire no update.
};

struct Event {
  using Kind =
      std::variant<PaperEvent, CitationEvent, RemovalEvent, UpdateEvent,
                   RefreshEvent, SettingsEvent, RestoreEvent, MalformedEvent>;

  Kind kind;
  Learning learning = Learning::kLearn;
  bool create_cited = false;
  bool force = false;
  // An admin gave the event up: it is rejected without being looked at.
  bool skipped = false;
  // Stands in for a missing time. It is kept apart from the time so that a
  // retry is still the same event.
  absl::Time received = absl::UnixEpoch();
};

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_EVENT_H_
