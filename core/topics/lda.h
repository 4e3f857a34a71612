#ifndef CITECAST_CORE_TOPICS_LDA_H_
#define CITECAST_CORE_TOPICS_LDA_H_

#include <cstddef>

#include "absl/types/span.h"
#include "core/topics/topic_model.h"

namespace citecast {

struct TrainingText {
  absl::Span<const Term> terms;
  // The papers that it cites, by any numbering. They count as further words
  // while fitting, which draws the topics toward those that citations follow.
  absl::Span<const uint32_t> references;
  // If there are any, the text's proportions are not inferred.
  Shares topics;
};

struct LdaOptions {
  size_t topics = 50;
  // About how many texts are read, counting repeats; at most 40 passes.
  size_t readings = 160'000;
};

// Fits topics by stochastic expectation-maximisation, on all cores. The result
// depends on the arguments alone. Given a `previous` model of as many topics,
// it starts there, so that each topic keeps its meaning. Empty if no word
// recurs.
TopicModel FitTopics(absl::Span<const TrainingText> texts,
                     const TopicModel& previous, const LdaOptions& options);

}  // namespace citecast

#endif  // CITECAST_CORE_TOPICS_LDA_H_
