#include "core/insight/drift.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/parallel.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/base/top.h"

namespace citecast {
namespace {

// Less than this is rounding.
constexpr float kLeastDistance = 1e-4F;

// Current topics less own ones.
std::vector<float> DriftOf(const EngineState& state, PaperIndex paper) {
  const Proportions own = state.library.own_topics.Of(paper);
  std::vector<float> drift = state.features.topics.Row(paper, own);
  for (const auto [topic, share] : own) drift[topic] -= share;
  return drift;
}

float Distance(const std::vector<float>& drift) {
  float sum = 0;
  for (const float change : drift) sum += std::abs(change);
  return sum / 2;
}

uint32_t Largest(const std::vector<float>& values) {
  return std::max_element(values.begin(), values.end()) - values.begin();
}

uint32_t Smallest(const std::vector<float>& values) {
  return std::min_element(values.begin(), values.end()) - values.begin();
}

float Dot(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

// The paper that now stands for one that may have been merged.
PaperIndex Survivor(const Library& library, PaperIndex paper) {
  return *library.Lookup(library.papers[paper].id);
}

absl::Status AddMovers(const Engine& engine, const std::vector<float>& drift,
                       size_t count, TopicHistory& history) {
  if (Distance(drift) < kLeastDistance) return absl::OkStatus();
  const float length = std::sqrt(Dot(drift, drift));
  Top<std::pair<PaperIndex, TopicHistory::Mover>> top(count);
  for (const HistoryPoint& point : history.points) {
    for (const HistoryPoint::Citation& citation : point.citations) {
      ASSIGN_OR_RETURN(const std::vector<float> pull,
                       ReadPull(*engine.history(), citation, drift.size()));
      const float influence = Dot(pull, drift) / length;
      if (influence <= 0) continue;
      const bool away = citation.strength < 0;
      const uint32_t topic = away ? Smallest(pull) : Largest(pull);
      top.Offer(influence,
                {citation.citer, {{}, point.update, influence, topic, away}});
    }
  }
  engine.Read([&](const EngineState& state) {
    for (auto& [citer, mover] : top.Take()) {
      mover.citer =
          PaperLabel::Of(state.library, Survivor(state.library, citer));
      history.movers.push_back(std::move(mover));
    }
  });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<TopicHistory> GetTopicHistory(const Engine& engine,
                                             absl::string_view id,
                                             size_t points, size_t movers) {
  TopicHistory history;
  std::vector<float> drift;
  uint64_t position = 0;
  RETURN_IF_ERROR(engine.Read([&](const EngineState& state) {
    ASSIGN_OR_RETURN(const PaperIndex paper, state.library.Require("id", id));
    const Proportions own = state.library.own_topics.Of(paper);
    history = {.paper = PaperLabel::Of(state.library, paper),
               .source = state.library.papers[paper].topic_source,
               .own = own,
               .current = Visible(state.features.topics.Row(paper, own))};
    drift = DriftOf(state, paper);
    position = state.history.LatestOf(paper);
    return absl::OkStatus();
  }));
  while (position != 0 && history.points.size() < points) {
    ASSIGN_OR_RETURN(history.points.emplace_back(),
                     ReadPoint(*engine.history(), position));
    position = history.points.back().previous;
  }
  std::reverse(history.points.begin(), history.points.end());
  RETURN_IF_ERROR(AddMovers(engine, drift, movers, history));
  return history;
}

absl::StatusOr<Propagation> GetPropagation(const Engine& engine,
                                           absl::string_view citer,
                                           absl::string_view cited) {
  PaperIndex from = 0;
  uint64_t position = 0;
  size_t topics = 0;
  RETURN_IF_ERROR(engine.Read([&](const EngineState& state) {
    ASSIGN_OR_RETURN(from, state.library.Require("citer", citer));
    ASSIGN_OR_RETURN(const PaperIndex to,
                     state.library.Require("cited", cited));
    position = state.history.LatestOf(to);
    topics = state.library.topics;
    if (state.library.graph.Cites(from, to)) return absl::OkStatus();
    return absl::NotFoundError(absl::StrCat("cited: paper ", Quoted(citer),
                                            " does not cite ", Quoted(cited)));
  }));
  while (position != 0) {
    ASSIGN_OR_RETURN(const HistoryPoint point,
                     ReadPoint(*engine.history(), position));
    const auto found = engine.Read([&](const EngineState& state) {
      return std::find_if(point.citations.begin(), point.citations.end(),
                          [&](const auto& citation) {
                            return Survivor(state.library, citation.citer) ==
                                   from;
                          });
    });
    if (found != point.citations.end()) {
      ASSIGN_OR_RETURN(std::vector<float> pull,
                       ReadPull(*engine.history(), *found, topics));
      return Propagation{point.update, found->strength, std::move(pull)};
    }
    position = point.previous;
  }
  return absl::NotFoundError(
      "this citation has moved no topics: it awaits the next update, or came "
      "as history, "
      "late, or in an update without a topic step");
}

std::vector<Flow> ListFlows(const Engine& engine, size_t top) {
  return engine.Read([&](const EngineState& state) {
    Top<Flow> flows(top);
    const auto topics = static_cast<uint32_t>(state.library.topics);
    for (uint32_t i = 0; i < state.history.flow.size(); ++i) {
      const Flow flow{i / topics, i % topics, state.history.flow[i]};
      if (flow.citing_topic != flow.cited_topic && flow.amount != 0)
        flows.Offer(flow.amount, flow);
    }
    return flows.Take();
  });
}

std::vector<Drift> ListDrifts(const Engine& engine, size_t top) {
  return engine.Read([&](const EngineState& state) {
    using Drifted = std::pair<float, PaperIndex>;
    const auto measure = [&](PaperIndex paper, std::vector<Drifted>& drifted) {
      if (state.history.latest[paper] == 0 ||
          !state.library.own_topics.Has(paper))
        return;
      const float distance = Distance(DriftOf(state, paper));
      if (distance >= kLeastDistance) drifted.emplace_back(distance, paper);
    };
    Top<PaperIndex> furthest(top);
    for (const auto& [distance, paper] : ParallelCollect<Drifted>(
             state.history.latest.size(), 4 * kBlockRows, measure))
      furthest.Offer(distance, paper);
    std::vector<Drift> drifts;
    for (const PaperIndex paper : furthest.Take()) {
      const std::vector<float> drift = DriftOf(state, paper);
      drifts.push_back({PaperLabel::Of(state.library, paper), Distance(drift),
                        Smallest(drift), Largest(drift)});
    }
    return drifts;
  });
}

}  // namespace citecast
