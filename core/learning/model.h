#ifndef CITECAST_CORE_LEARNING_MODEL_H_
#define CITECAST_CORE_LEARNING_MODEL_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace citecast {

// The coefficients for one kind of query, in feature order.
struct Head {
  std::vector<double> beta;
  // Empty for a coefficient that the latest batch did not determine.
  std::vector<std::optional<double>> standard_errors;
};

struct Model {
  // Starts on weights that favour cited, recent and similar papers.
  explicit Model(size_t topics = 0);

  // Gives the draft head a coefficient for each of a library's first topics.
  void AddTopics(size_t topics);

  bool trained() const { return version > 0; }

  uint32_t version = 0;  // How many updates have succeeded.
  Head anyone;           // The link statistics alone.
  Head draft;            // Every feature.
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_MODEL_H_
