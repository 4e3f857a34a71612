#ifndef CITECAST_CORE_SIMULATION_TEXT_H_
#define CITECAST_CORE_SIMULATION_TEXT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "core/simulation/random.h"
#include "core/simulation/topic_mix.h"

namespace citecast::simulation {

// Appends a pronounceable lower-case word. Each number has its own, and none
// ends in a suffix that an English stemmer would strip.
void AppendMadeUpWord(uint64_t number, std::string& text);

// Which made-up words belong to which topic. Topics draw on one stock of terms,
// so a word can mean something in several.
class Vocabulary {
 public:
  Vocabulary(uint64_t seed, uint32_t topics);

  // The number of a topic's word. Rank 0 is its most frequent.
  uint64_t TopicWord(uint32_t topic, uint64_t rank) const;

 private:
  std::vector<std::vector<uint32_t>> terms_;  // By topic and rank.
};

// Writes English function words among made-up ones. Frequencies follow Zipf's
// law, with a tail of new words that never ends.
class TextWriter {
 public:
  TextWriter(uint64_t seed, uint32_t topics);

  void Write(const TopicMix& mix, std::string& title, std::string& abstract);

 private:
  uint64_t DrawRank(uint32_t min_scale_bits, uint32_t max_scale_bits);
  uint64_t DrawContentWord(const TopicMix& mix);
  void AppendSentence(const TopicMix& mix, uint64_t words,
                      double function_word_chance, std::string& text);

  Vocabulary vocabulary_;
  Random random_;
  std::vector<uint64_t> used_;  // The content words of the current paper.
};

}  // namespace citecast::simulation

#endif  // CITECAST_CORE_SIMULATION_TEXT_H_
