#ifndef CITECAST_CORE_ENGINE_STATE_H_
#define CITECAST_CORE_ENGINE_STATE_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/engine/reports.h"
#include "core/events/fingerprint.h"
#include "core/events/receipt.h"
#include "core/events/settings.h"
#include "core/features/paper_features.h"
#include "core/graph/library.h"
#include "core/graph/topic_mixes.h"
#include "core/history/history.h"
#include "core/learning/model.h"
#include "core/learning/pending_batch.h"
#include "core/learning/scene.h"
#include "core/text/corpus.h"
#include "core/topics/topic_model.h"

namespace citecast {

// How things stood at the last refresh of the topics.
struct RefreshSchedule {
  uint32_t count = 0;
  size_t texts = 0;
  absl::Time time;
  size_t backfilled = 0;  // Texts that have come as history since.
};

// All that the engine knows: a function of the events applied, in their order.
struct EngineState {
  Scene scene() const {
    return {settings, library, text, topic_model, features, model, *dense};
  }

  ModelSettings settings{.model =
                             ModelKind::kPaper};  // As the rest starts out.
  uint64_t sequence = 0;
  uint64_t events = 0;  // The same, but for the numbers that were lost.
  // The sequence numbers strictly between each pair were lost in a restore.
  std::vector<std::pair<uint64_t, uint64_t>> lost;
  absl::flat_hash_set<Fingerprint> seen;
  // Why those of them that were rejected were.
  absl::flat_hash_map<Fingerprint, std::string> rejections;
  Library library;
  ReferenceCounts references;
  Corpus text;
  TopicModel topic_model;
  RefreshSchedule refreshes;
  PaperFeatures features;
  std::unique_ptr<DenseScores> dense =
      std::make_unique<DenseScores>();  // Not saved.
  std::unique_ptr<TopicMixes> mixes =
      std::make_unique<TopicMixes>();  // Not saved.
  PendingBatch pending;
  Model model;
  HistoryIndex history;
  std::deque<UpdateReport> updates;  // The most recent, oldest first.
};

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_STATE_H_
