// Small libraries and settings on which the extended model learns quickly.

#ifndef CITECAST_TESTS_CORE_TESTING_EXTENDED_H_
#define CITECAST_TESTS_CORE_TESTING_EXTENDED_H_

#include <cstddef>
#include <variant>
#include <vector>

#include "core/engine/engine.h"
#include "tests/core/testing/events.h"

namespace citecast::testing {

inline constexpr ModelSettings kQuick{
    .q = 500, .topics = 6, .refresh = Refresh::kManual, .sample = 100};

inline PaperEvent& PaperOf(Event& event) {
  return std::get<PaperEvent>(event.kind);
}

// With text and authors, from which the topics have to be learned.
inline std::vector<Event> TextLibrary(size_t papers) {
  std::vector<Event> events = SimulatedLibrary(papers, kQuick.topics);
  for (Event& event : events) PaperOf(event).topics.clear();
  return events;
}

// Learns from all but the last `held` events, which stay pending.
inline void ApplyAndHold(std::vector<Event> events, size_t held,
                         Engine& engine) {
  for (size_t i = events.size() - held; i < events.size(); ++i)
    events[i].learning = Learning::kHold;
  engine.Apply(absl::MakeSpan(events).first(events.size() - held));
  engine.Apply({Event{UpdateEvent{}}});
  engine.Apply(absl::MakeSpan(events).last(held));
}

}  // namespace citecast::testing

#endif  // CITECAST_TESTS_CORE_TESTING_EXTENDED_H_
