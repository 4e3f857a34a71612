// What the engine says about itself. proto/citecast/v1/insight.proto gives the
// meaning of each field.

#ifndef CITECAST_CORE_ENGINE_REPORTS_H_
#define CITECAST_CORE_ENGINE_REPORTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "core/events/event.h"
#include "core/events/receipt.h"
#include "core/events/settings.h"
#include "core/graph/citation_graph.h"
#include "core/learning/model.h"
#include "core/learning/update.h"

namespace citecast {

struct StatusReport {
  size_t papers = 0;
  size_t citations = 0;
  uint32_t updates = 0;
  uint32_t model_version = 0;
  uint64_t model_checksum = 0;  // Of every head's coefficients.
  uint64_t sequence = 0;
  size_t pending_citations = 0;
  uint32_t q = 0;
  size_t waiting_references = 0;
  std::optional<absl::Time> library_time;
  size_t topics = 0;
  bool updating = false;
  bool refreshing = false;
  uint32_t refreshes = 0;
  absl::Status last_update;
  ReferenceCounts references;
  Accuracy held_out;  // Over the last few updates, as is the baseline.
  Accuracy baseline;
};

struct ModelReport {
  ModelSettings settings;
  Model model;
  std::vector<std::string> feature_names;  // A head has the first so many.
};

struct UpdateReport {
  uint32_t number = 0;
  uint64_t sequence = 0;
  absl::Time library_time;
  size_t observations = 0;
  size_t citations = 0;
  UpdateProgress progress;
  double seconds = 0;  // By the wall clock; nothing depends on it.
  absl::Status status;
};

struct PaperReport {
  PaperEvent paper;
  std::vector<std::string> waiting_references;
  LinkStatistics links{};
  TopicSource topic_source = TopicSource::kNone;
  std::vector<float> current_topics;
};

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_REPORTS_H_
