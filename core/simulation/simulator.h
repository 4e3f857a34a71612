// Synthetic libraries from a known model, which planted.h states.

#ifndef CITECAST_CORE_SIMULATION_SIMULATOR_H_
#define CITECAST_CORE_SIMULATION_SIMULATOR_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/events/event.h"
#include "core/simulation/planted.h"

namespace citecast {

inline constexpr uint64_t kMaxSimulatedPapers = 100'000'000;
inline constexpr double kMaxSimulatedReferences = 200;

struct SimulationOptions {
  uint64_t papers = 10'000;
  uint64_t seed = 1;
  uint32_t topics = 50;
  // The mean length of a reference list. No paper cites more than a tenth of
  // those before it, so the first few hundred have shorter lists.
  double references = 15;
  // Leaves out the papers' topics, so that they must be learned from the text.
  bool hide_topics = false;

  absl::Status Validate() const;
};

// Draws a library and hands each paper to `emit`, in time order. The same
// options give the same library. Stops at the first error that `emit` returns.
absl::Status Simulate(const SimulationOptions& options,
                      absl::FunctionRef<absl::Status(const PaperEvent&)> emit);

// The same library, with the truth that a test needs. References are in the
// order in which they were drawn.
absl::Status SimulateWithTruth(
    const SimulationOptions& options,
    absl::FunctionRef<absl::Status(const PaperEvent&,
                                   const simulation::HiddenFacts&)>
        emit);

// The id of the paper at `position` in the library, from 0.
std::string SimulatedId(uint64_t position);

// For each topic, its `count` most frequent words, most frequent first.
std::vector<std::vector<std::string>> PlantedWords(
    const SimulationOptions& options, uint32_t count);

}  // namespace citecast

#endif  // CITECAST_CORE_SIMULATION_SIMULATOR_H_
