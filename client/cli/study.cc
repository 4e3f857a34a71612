#include "client/cli/study.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/csv.h"
#include "client/cli/time_plot.h"
#include "client/formats/time_text.h"
#include "client/replacement_file.h"
#include "core/base/status_macros.h"
#include "core/base/top.h"
#include "core/insight/drift.h"
#include "core/insight/topics.h"

namespace citecast {
namespace {

constexpr size_t kWords = 20;
constexpr size_t kFollowed = 10;  // Of the most cited, and the most drifted.
constexpr size_t kPlotted = 8;
constexpr size_t kPoints = 10000;
constexpr size_t kMovers = 20;
constexpr size_t kFlows = 10000;

// The most cited and the most drifted in turn, each once.
std::vector<std::string> PapersToFollow(const Engine& engine) {
  const std::vector<PaperLabel> cited =
      engine.Read([](const EngineState& state) {
        Top<PaperIndex> top(kFollowed);
        for (PaperIndex paper = 0; paper < state.library.papers.size();
             ++paper) {
          const auto count = state.library.graph.statistics(paper)[kInDegree];
          if (count > 0) top.Offer(count, paper);
        }
        std::vector<PaperLabel> labels;
        for (const PaperIndex paper : top.Take()) {
          labels.push_back(PaperLabel::Of(state.library, paper));
        }
        return labels;
      });
  const std::vector<Drift> drifts = ListDrifts(engine, kFollowed);
  std::vector<std::string> ids;
  const auto add = [&ids](const std::string& id) {
    if (std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
  };
  for (size_t i = 0; i < kFollowed; ++i) {
    if (i < cited.size()) add(cited[i].id);
    if (i < drifts.size()) add(drifts[i].paper.id);
  }
  return ids;
}

// Adds a paper's rows to `evolution`, and returns its drift over time.
Series Follow(const TopicHistory& history, size_t topics, Csv& evolution) {
  const PaperLabel& paper = history.paper;
  Series drift{.name = absl::StrCat(paper.id, " ", paper.title), .points = {}};
  const std::vector<float> own = Dense(history.own, topics);
  for (const HistoryPoint& point : history.points) {
    const std::vector<float> shares = Dense(point.topics, topics);
    double distance = 0;
    for (size_t k = 0; k < topics; ++k) {
      if (shares[k] == 0 && own[k] == 0) continue;
      distance += std::abs(shares[k] - own[k]) / 2;
      evolution.Add(paper.id, paper.title, point.update,
                    FormatRfc3339(point.time), point.citations.size(), k,
                    own[k], shares[k]);
    }
    drift.points.push_back({point.time, distance});
  }
  return drift;
}

std::string TopicsCsv(const TopicList& list) {
  Csv csv;
  csv.Add("topic", "share", "words", "leading_id", "leading_title");
  for (size_t k = 0; k < list.topics.size(); ++k) {
    const TopicList::Topic& topic = list.topics[k];
    const PaperLabel leader =
        topic.papers.empty() ? PaperLabel() : topic.papers[0].label;
    csv.Add(k, topic.share, absl::StrJoin(topic.words, " "), leader.id,
            leader.title);
  }
  return csv.text();
}

std::string FlowsCsv(const Engine& engine) {
  Csv csv;
  csv.Add("citing_topic", "cited_topic", "amount");
  for (const Flow& flow : ListFlows(engine, kFlows)) {
    csv.Add(flow.citing_topic, flow.cited_topic, flow.amount);
  }
  return csv.text();
}

std::string CoefficientsCsv(const Evaluation& result) {
  Csv csv;
  csv.AddCell("end");
  csv.AddCell("updates");
  for (const std::string& name : result.feature_names) csv.AddCell(name);
  csv.EndRow();
  for (const Period& period : result.periods) {
    csv.AddCell(FormatRfc3339(period.end));
    csv.AddCell(period.updates);
    for (const double value : period.beta) csv.AddCell(value);
    csv.EndRow();
  }
  return csv.text();
}

}  // namespace

absl::StatusOr<Study> Study::In(const std::string& directory) {
  std::error_code error;
  std::filesystem::create_directories(directory, error);
  if (error || access(directory.c_str(), W_OK | X_OK) != 0) {
    return absl::ErrnoToStatus(error ? error.value() : errno,
                               "cannot write to the directory " + directory);
  }
  return Study(directory);
}

absl::Status Study::AddTopics(const Engine& engine) {
  const TopicList list = ListTopics(engine, kWords, 1);
  Csv evolution;
  evolution.Add("id", "title", "update", "time", "citations", "topic",
                "own_share", "share");
  Csv movers;
  movers.Add("id", "citer", "citer_title", "update", "influence", "direction",
             "topic");
  std::vector<Series> drifts;
  for (const std::string& id : PapersToFollow(engine)) {
    ASSIGN_OR_RETURN(const TopicHistory history,
                     GetTopicHistory(engine, id, kPoints, kMovers));
    Series drift = Follow(history, list.topics.size(), evolution);
    if (!drift.points.empty() && drifts.size() < kPlotted) {
      drifts.push_back(std::move(drift));
    }
    for (const TopicHistory::Mover& mover : history.movers) {
      movers.Add(id, mover.citer.id, mover.citer.title, mover.update,
                 mover.influence, mover.away ? "away" : "toward", mover.topic);
    }
  }
  files_["topics.csv"] = TopicsCsv(list);
  files_["evolution.csv"] = evolution.text();
  files_["flows.csv"] = FlowsCsv(engine);
  files_["movers.csv"] = movers.text();
  files_["drift.svg"] =
      TimePlot("Drift: the part of a paper that has changed topic", drifts);
  return absl::OkStatus();
}

void Study::AddPeriods(const Evaluation& result) {
  Csv accuracy;
  accuracy.Add("end", "updates", "citations", "log_likelihood", "recall_at_20",
               "recall_at_100", "baseline_log_likelihood",
               "baseline_recall_at_20", "baseline_recall_at_100");
  Series model{.name = "The draft head", .points = {}};
  Series baseline{.name = "Recent popularity", .points = {}};
  for (const Period& period : result.periods) {
    const Accuracy& ours = period.draft;
    const Accuracy& theirs = period.recent_popularity;
    if (ours.citations() == 0) continue;  // The stride passed over it.
    accuracy.Add(FormatRfc3339(period.end), period.updates, ours.citations(),
                 ours.log_likelihood(), ours.RecallAt(20), ours.RecallAt(100),
                 theirs.log_likelihood(), theirs.RecallAt(20),
                 theirs.RecallAt(100));
    // A last period of a few citations would only add noise to the plot.
    if (&period == &result.periods.back() &&
        2 * ours.citations() < result.periods.front().draft.citations()) {
      break;
    }
    model.points.push_back({period.end, ours.RecallAt(100)});
    baseline.points.push_back({period.end, theirs.RecallAt(100)});
  }
  files_["accuracy.csv"] = accuracy.text();
  files_["coefficients.csv"] = CoefficientsCsv(result);
  files_["accuracy.svg"] =
      TimePlot("Recall@100: the share of citations that were in the top 100",
               {model, baseline});
}

absl::Status Study::Write() const {
  for (const auto& file : files_) {
    RETURN_IF_ERROR(
        ReplaceFile(absl::StrCat(directory_, "/", file.first),
                    [&file](Append append) { return append(file.second); }));
  }
  return absl::OkStatus();
}

}  // namespace citecast
