#ifndef CITECAST_CORE_TOPICS_TOPIC_MODEL_H_
#define CITECAST_CORE_TOPICS_TOPIC_MODEL_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/kernels/kernels.h"
#include "core/text/vocabulary.h"
#include "core/topics/proportions.h"

namespace citecast {

// The words of one text that a topic model knows.
struct Bag {
  std::vector<uint32_t> rows;  // Ascending.
  std::vector<float> counts;
};

// The topics of latent Dirichlet allocation: a distribution over terms for
// each.
struct TopicModel {
  static constexpr uint32_t kNoRow = UINT32_MAX;

  bool empty() const { return terms.empty(); }
  // A row's length: the topics, padded with zeros.
  size_t width() const {
    return (topics + kernels::kTopicLanes - 1) / kernels::kTopicLanes *
           kernels::kTopicLanes;
  }

  Bag BagOf(absl::Span<const Term> text) const;
  kernels::WordRows RowsOf(const Bag& bag) const {
    return {chances.data(), bag.rows, bag.counts};
  }

  // A text's topics as they stand after some rounds of inference.
  struct Mixture {
    std::vector<float> weights;  // Of the topics, in the last round.
    std::vector<float> ratios;   // As kernels::Attribute() leaves them.
    std::vector<float> counts;   // The words attributed to each topic.
  };
  // Goes on from `mixture.counts`, or from even shares if it has none.
  void Infer(const Bag& bag, int rounds, Mixture& mixture) const;

  // A text's proportions: the square roots of its topics' counts, rescaled,
  // with those under 0.01 dropped. Empty if it has no word that the model
  // knows. The same words always give the same result.
  Proportions FoldIn(absl::Span<const Term> text) const;

  // For each topic, the terms that best set it apart, best first.
  std::vector<std::vector<Term>> TopTerms(size_t count) const;

  size_t topics = 0;
  std::vector<Term> terms;     // By row.
  std::vector<uint32_t> rows;  // By term, up to the last one known.
  std::vector<float> chances;  // Of each row's term, under each topic.
};

}  // namespace citecast

#endif  // CITECAST_CORE_TOPICS_TOPIC_MODEL_H_
