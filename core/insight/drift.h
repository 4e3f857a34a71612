// How papers' topics move, and who moves them. proto/citecast/v1/topics.proto
// gives the meaning of each field.

#ifndef CITECAST_CORE_INSIGHT_DRIFT_H_
#define CITECAST_CORE_INSIGHT_DRIFT_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/engine/engine.h"
#include "core/history/history.h"
#include "core/insight/topics.h"

namespace citecast {

struct TopicHistory {
  struct Mover {
    PaperLabel citer;
    uint32_t update = 0;
    float influence = 0;
    uint32_t topic = 0;
    bool away = false;
  };

  PaperLabel paper;
  TopicSource source = TopicSource::kNone;
  Proportions own;
  Proportions current;
  std::vector<HistoryPoint> points;  // Oldest first.
  std::vector<Mover> movers;
};
// The history is read while writers go on.
absl::StatusOr<TopicHistory> GetTopicHistory(const Engine& engine,
                                             absl::string_view id,
                                             size_t points, size_t movers);

struct Propagation {
  uint32_t update = 0;
  float strength = 0;
  std::vector<float> pull;  // By topic.
};
// NotFound, with the reason, unless the citation has moved topics.
absl::StatusOr<Propagation> GetPropagation(const Engine& engine,
                                           absl::string_view citer,
                                           absl::string_view cited);

struct Flow {
  uint32_t citing_topic = 0;
  uint32_t cited_topic = 0;
  double amount = 0;
};
std::vector<Flow> ListFlows(const Engine& engine, size_t top);

struct Drift {
  PaperLabel paper;
  float distance = 0;
  uint32_t from_topic = 0;
  uint32_t to_topic = 0;
};
std::vector<Drift> ListDrifts(const Engine& engine, size_t top);

}  // namespace citecast

#endif  // CITECAST_CORE_INSIGHT_DRIFT_H_
