#ifndef CITECAST_CORE_SIMULATION_CITATION_POOL_H_
#define CITECAST_CORE_SIMULATION_CITATION_POOL_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/simulation/planted.h"
#include "core/simulation/random.h"
#include "core/simulation/topic_mix.h"

namespace citecast::simulation {

// The papers so far, from which references are drawn exactly as planted.h says,
// in time that does not depend on their number.
//
// A paper's weight is its part of the model that does not involve the citer.
// Every paper ages at one rate, so crediting its year of birth does the same as
// charging its age, and weights change only on citation. Papers are shelved by
// field and by the power of two above their weight. A draw proposes a paper by
// that power times a bound on its field's topic term, and accepts it with the
// ratio of the true value to the proposal's.
class CitationPool {
 public:
  // Sets address space aside for `capacity` papers.
  CitationPool(uint64_t seed, uint32_t topics, uint32_t capacity);

  // Papers are numbered from 0 in the order added.
  void Add(const TopicMix& mix, double year, double appeal);

  // Returns `count` distinct papers in the order drawn, and then counts the
  // citations. Slow unless `count` is a small share of the pool.
  std::vector<uint32_t> Cite(const TopicMix& citer, size_t count);

  // Picks a paper and a topic, favouring papers that are being cited so that
  // the drift will show. Does nothing if that paper has drifted or has that
  // topic. The pool must not be empty.
  std::optional<Drift> TryDrift();

 private:
  struct Paper {
    TopicMix mix;
    float log_uncited_weight = 0;
    float weight = 0;
    uint32_t in_degree = 0;
    uint32_t place = 0;  // On its shelf.
  };

  struct Field {
    // Shelf n holds weights in [2^(n-1), 2^n); shelf 0 also any smaller.
    std::array<std::vector<uint32_t>, 64> shelves;
    int top_shelf = 0;
    uint64_t mass = 0;  // The sum of 2^shelf over its papers.
  };

  struct Proposal {
    const uint32_t* paper = nullptr;
    // Accepted if weight times topic term exceeds this.
    double threshold = 0;
  };

  void Shelve(uint32_t number);
  void Unshelve(uint32_t number);
  void CountCitation(uint32_t number);
  // No paper in `field` has a larger dot product of percents with `citer`.
  uint32_t OverlapBound(const TopicMix& citer, uint32_t field) const;
  // Prepares Propose() for `citer`. An empty mix leaves topics out.
  void SetCiter(const TopicMix& citer);
  Proposal Propose();
  bool Accepts(const Proposal& proposal) const;

  Random random_;
  std::vector<Paper> papers_;
  std::vector<bool> drifted_;
  std::vector<Field> fields_;
  std::vector<double> topic_terms_;  // By dot product of percents.

  // Extremes over all papers.
  uint32_t min_field_percent_ = 100;
  uint32_t max_field_percent_ = 0;
  uint32_t max_side_percent_ = 0;

  // For the current citer, by topic.
  std::vector<uint32_t> citer_percents_;
  std::vector<double> term_bounds_;
  std::vector<double> running_masses_;
};

}  // namespace citecast::simulation

#endif  // CITECAST_CORE_SIMULATION_CITATION_POOL_H_
