#ifndef CITECAST_CORE_SIMULATION_SIMULATOR_H_
#define CITECAST_CORE_SIMULATION_SIMULATOR_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/events/event.h"

namespace citecast {

struct SimulationOptions {
  uint64_t papers = 10'000;
  uint64_t seed = 1;
  uint32_t topics = 50;
  // The mean length of a reference list.
  double references = 15;

  absl::Status Validate() const;
};

// Draws a library and hands each paper to `emit`, in time order. The same
// options give the same library. Stops at the first error that `emit` returns.
absl::Status Simulate(const SimulationOptions& options,
                      absl::FunctionRef<absl::Status(const PaperEvent&)> emit);

}  // namespace citecast

#endif  // CITECAST_CORE_SIMULATION_SIMULATOR_H_
