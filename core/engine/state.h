#ifndef CITECAST_CORE_ENGINE_STATE_H_
#define CITECAST_CORE_ENGINE_STATE_H_

#include <cstdint>
#include <deque>

#include "absl/container/flat_hash_set.h"
#include "core/engine/reports.h"
#include "core/events/fingerprint.h"
#include "core/events/receipt.h"
#include "core/features/paper_features.h"
#include "core/graph/library.h"
#include "core/learning/model.h"
#include "core/learning/pending_batch.h"
#include "core/learning/settings.h"

namespace citecast {

// All that the engine knows: a function of the events applied, in their order.
struct EngineState {
  ModelSettings settings;
  uint64_t sequence = 0;
  absl::flat_hash_set<Fingerprint> seen;
  Library library;
  ReferenceCounts references;
  PaperFeatures features;
  PendingBatch pending;
  Model model;
  std::deque<UpdateReport> updates;  // The most recent, oldest first.
};

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_STATE_H_
