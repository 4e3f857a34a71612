// Where papers get their topics from, and when the topics are fitted anew.

#ifndef CITECAST_CORE_ENGINE_TOPIC_REFRESH_H_
#define CITECAST_CORE_ENGINE_TOPIC_REFRESH_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "core/engine/state.h"
#include "core/events/event.h"

namespace citecast {

// Gives a paper that has no topics of its own those of its text or, failing
// that, of its references. Its drift stays.
void DeriveTopics(PaperIndex paper, EngineState& state);

// Whether the event just applied is to be followed by a refresh.
bool IsRefreshDue(const Event& event, const EngineState& state);

struct Refreshed {
  TopicModel model;
  OwnTopics own;
  std::vector<TopicSource> sources;
  TopicTable current;
  std::vector<float>
      inverse_norms;  // Of the texts, under the new word weights.
};

// Fits the topics on a bounded sample, and folds every paper in. It changes
// nothing. The model is empty if the text is too little to learn from.
Refreshed ComputeRefresh(const EngineState& state);

// Quick. Leaves what it replaces in `refreshed`.
void InstallRefresh(Refreshed& refreshed, EngineState& state);

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_TOPIC_REFRESH_H_
