#ifndef CITECAST_CORE_SIMULATION_TOPIC_MIX_H_
#define CITECAST_CORE_SIMULATION_TOPIC_MIX_H_

#include <array>
#include <cstdint>
#include <vector>

#include "core/simulation/random.h"

namespace citecast::simulation {

// Sparse topic proportions in 24 bytes, since one is kept for every paper.
struct TopicMix {
  struct Part {
    uint16_t topic : 9;
    uint16_t percent : 7;
  };

  // Largest first, summing to 100. Unused parts have 0 percent.
  std::array<Part, 12> parts{};

  // The topic of the largest part.
  uint32_t field() const { return parts[0].topic; }
  bool Has(uint32_t topic) const;
  // One topic, by its proportion.
  uint32_t Draw(Random& random) const;
  std::vector<float> Dense(uint32_t topics) const;
};

// Draws the topics of new papers. Each topic is in fashion for some years, and
// tends to come with those whose numbers are near its own.
class TopicTrends {
 public:
  TopicTrends(uint64_t seed, uint32_t topics);

  // `year` counts from the library's start.
  TopicMix Draw(double year);

 private:
  struct Trend {
    double size;
    double peak_year;
  };

  void SetPopularity(int month);
  uint32_t DrawSideTopic(const TopicMix& mix);

  Random random_;
  std::vector<Trend> trends_;
  int month_ = -1;
  std::vector<double> running_popularity_;  // In `month_`.
};

}  // namespace citecast::simulation

#endif  // CITECAST_CORE_SIMULATION_TOPIC_MIX_H_
