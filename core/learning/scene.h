#ifndef CITECAST_CORE_LEARNING_SCENE_H_
#define CITECAST_CORE_LEARNING_SCENE_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "core/events/settings.h"
#include "core/features/dense_scores.h"
#include "core/features/draft.h"
#include "core/features/paper_features.h"
#include "core/graph/library.h"
#include "core/learning/model.h"
#include "core/text/corpus.h"
#include "core/topics/topic_model.h"

namespace citecast {

// One version of all that a ranking or an update reads.
struct Scene {
  // A citer of whom nothing is known, today.
  Draft Anyone() const;
  // A stored paper as a citer today, with none of its references known.
  Draft DraftOf(PaperIndex paper) const;
  // The draft with no more than this known, other than its references.
  Draft Reduced(Draft draft, const Knowledge& knowledge) const;

  const ModelSettings& settings;
  const Library& library;
  const Corpus& text;
  const TopicModel& topic_model;
  const PaperFeatures& features;
  const Model& model;
  const DenseScores& dense;
};

// Moves `count` of the papers in `hidden`, drawn by `seed`, to the list that it
// returns. Both stay ascending.
std::vector<PaperIndex> Reveal(size_t count, uint32_t seed,
                               std::vector<PaperIndex>& hidden);

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_SCENE_H_
