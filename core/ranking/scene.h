#ifndef CITECAST_CORE_RANKING_SCENE_H_
#define CITECAST_CORE_RANKING_SCENE_H_

#include "core/features/paper_features.h"
#include "core/graph/library.h"
#include "core/learning/model.h"
#include "core/text/corpus.h"
#include "core/topics/topic_model.h"

namespace citecast {

// One version of all that a ranking reads.
struct Scene {
  const Library& library;
  const Corpus& text;
  const TopicModel& topic_model;
  const PaperFeatures& features;
  const Model& model;
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_SCENE_H_
