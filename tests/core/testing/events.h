// Short ways to write events in tests.

#ifndef CITECAST_TESTS_CORE_TESTING_EVENTS_H_
#define CITECAST_TESTS_CORE_TESTING_EVENTS_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "core/events/event.h"

namespace citecast::testing {

// Days after 2000-01-01.
inline absl::Time Day(double day) {
  return absl::FromUnixSeconds(946'684'800) + absl::Hours(24 * day);
}

inline Event Paper(std::string id, double day,
                   std::vector<std::string> references = {},
                   std::vector<float> topics = {}) {
  return {PaperEvent{.id = std::move(id),
                     .time = Day(day),
                     .references = std::move(references),
                     .topics = std::move(topics)}};
}

inline Event Cite(std::string citer, std::string cited) {
  return {CitationEvent{std::move(citer), std::move(cited)}};
}

inline Event Remove(std::string id, std::string cited = "") {
  return {RemovalEvent{std::move(id), std::move(cited)}};
}

inline Event Alias(std::string id, std::string alias) {
  return {PaperEvent{.id = std::move(id), .aliases = {std::move(alias)}}};
}

inline Event Forced(Event event) {
  event.force = true;
  return event;
}

inline Event As(Learning learning, Event event) {
  event.learning = learning;
  return event;
}

// A simulated library, in time order.
std::vector<Event> SimulatedLibrary(uint64_t papers, uint32_t topics,
                                    uint64_t seed = 1);

}  // namespace citecast::testing

#endif  // CITECAST_TESTS_CORE_TESTING_EVENTS_H_
