#ifndef CITECAST_TESTS_CORE_TESTING_RAW_LIBRARY_H_
#define CITECAST_TESTS_CORE_TESTING_RAW_LIBRARY_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/engine/engine.h"
#include "core/simulation/simulator.h"

namespace citecast::testing {

// A simulated library without its topics, and the truth about it.
struct RawLibrary {
  static constexpr uint32_t kTopics = 8;

  explicit RawLibrary(uint64_t papers);

  PaperEvent& paper(size_t position);
  // A paper's largest planted topic.
  size_t Field(size_t position) const;
  // The engine's topic that holds most of the papers of a planted one.
  size_t Learned(const Engine& engine, size_t planted) const;

  struct Drift : simulation::Drift {
    size_t first_citer;  // The first paper to see it.
  };

  SimulationOptions options;
  std::vector<Event> events;
  std::vector<std::vector<float>> topics;
  std::vector<Drift> drifts;
};

size_t Largest(const std::vector<float>& values);

// A paper's current topics less its own.
std::vector<float> DriftOf(const Engine& engine, const std::string& id);

}  // namespace citecast::testing

#endif  // CITECAST_TESTS_CORE_TESTING_RAW_LIBRARY_H_
