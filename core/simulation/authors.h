#ifndef CITECAST_CORE_SIMULATION_AUTHORS_H_
#define CITECAST_CORE_SIMULATION_AUTHORS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "core/simulation/random.h"
#include "core/simulation/topic_mix.h"

namespace citecast::simulation {

// Draws author lists. An author is either new or copied from a recent paper,
// mostly of the same field, so the productive grow more so and careers end.
class AuthorPool {
 public:
  AuthorPool(uint64_t seed, uint32_t topics);

  // At least one name, all distinct, of the form "Author Madeup".
  std::vector<std::string> Draw(const TopicMix& mix);

 private:
  uint32_t DrawAuthor(const TopicMix& mix);

  Random random_;
  uint32_t authors_ = 0;
  // By field, one entry for each name on each of its papers, oldest first.
  std::vector<std::vector<uint32_t>> bylines_;
};

}  // namespace citecast::simulation

#endif  // CITECAST_CORE_SIMULATION_AUTHORS_H_
