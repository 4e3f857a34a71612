#include "tests/core/testing/events.h"

#include "core/simulation/simulator.h"
#include "gtest/gtest.h"

namespace citecast::testing {

std::vector<Event> SimulatedLibrary(uint64_t papers, uint32_t topics,
                                    uint64_t seed) {
  std::vector<Event> events;
  const absl::Status status = Simulate(
      {.papers = papers, .seed = seed, .topics = topics, .references = 8},
      [&](const PaperEvent& paper) {
        events.push_back({paper});
        return absl::OkStatus();
      });
  EXPECT_TRUE(status.ok()) << status;
  return events;
}

}  // namespace citecast::testing
