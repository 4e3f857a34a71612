#include "core/evaluation/evaluate.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/input.h"
#include "client/cli/progress_bar.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/formats/json_writer.h"
#include "core/base/status_macros.h"
#include "core/base/threads.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

void AddAccuracy(JsonWriter& json, const char* key, const Accuracy& accuracy) {
  json.StartObject(key);
  json.Add("citations", accuracy.citations());
  json.Add("log_likelihood", accuracy.log_likelihood());
  json.Add("normalized_rank", accuracy.normalized_rank());
  for (size_t i = 0; i < kRecallCutoffs.size(); ++i) {
    json.Add(absl::StrCat("recall_at_", kRecallCutoffs[i]), accuracy.recall(i));
  }
  json.EndObject();
}

void AddOptions(JsonWriter& json, const EvaluateOptions& options,
                const Split& split) {
  const ModelSettings& settings = options.evaluation.settings;
  json.StartObject("options");
  json.Add("papers", Printable(absl::StrJoin(options.files, " ")));
  json.Add("build", split.build);
  json.Add("train", split.train);
  json.Add("test", split.test);
  json.Add("stride", options.evaluation.stride);
  json.Add("model", Name(settings.model));
  json.Add("mode", Name(settings.mode));
  json.Add("q", settings.q);
  json.Add("window", settings.window);
  json.Add("penalty", settings.Penalty());
  json.Add("rounds", settings.rounds);
  json.Add("move", Name(settings.Moved()));
  json.EndObject();
}

std::string ToJson(const EvaluateOptions& options, const Evaluation& result) {
  JsonWriter json;
  AddOptions(json, options, result.split);
  AddAccuracy(json, "test", result.scorecard.draft.accuracy);
  json.StartObject("heads");
  AddAccuracy(json, "anyone", result.scorecard.anyone.accuracy);
  AddAccuracy(json, "draft", result.scorecard.draft.accuracy);
  AddAccuracy(json, "completion", result.scorecard.completion.accuracy);
  json.EndObject();
  json.StartObject("baselines");
  AddAccuracy(json, "recent_popularity", result.scorecard.recent_popularity);
  json.EndObject();
  json.Add("updates", result.updates);
  json.Add("failed_updates", result.failed_updates);
  json.Add("update_seconds", result.update_seconds);
  json.Add("feature_names", result.feature_names);
  json.StartObject("fit");
  json.Add("seconds", result.fit.seconds);
  json.Add("beta", result.fit.beta);
  json.Add("standard_errors", result.fit.standard_errors);
  json.Add("citations", result.fit.citations);
  json.Add("log_likelihood", result.fit.log_likelihood);
  json.EndObject();
  json.Add("final_beta", result.final_beta);
  return std::string(json.Finish());
}

Table AccuracyTable(const Evaluation& result) {
  Table table("lrrr" + std::string(kRecallCutoffs.size(), 'r'));
  std::vector<std::string> header = {"", "Citations", "log p", "Rank/size"};
  for (const int cutoff : kRecallCutoffs) {
    header.push_back(absl::StrCat("Recall@", cutoff));
  }
  table.AddRow(std::move(header));
  const auto add = [&table](const char* name, const Accuracy& accuracy) {
    if (accuracy.citations() == 0) {
      table.Add(name, 0);
      return;
    }
    std::vector<std::string> row = {
        name, absl::StrCat(accuracy.citations()),
        absl::StrFormat("%.3f", accuracy.log_likelihood()),
        absl::StrFormat("%.4f", accuracy.normalized_rank())};
    for (size_t i = 0; i < kRecallCutoffs.size(); ++i) {
      row.push_back(absl::StrFormat("%.3f", accuracy.recall(i)));
    }
    table.AddRow(std::move(row));
  };
  add("anyone", result.scorecard.anyone.accuracy);
  add("draft", result.scorecard.draft.accuracy);
  add("completion", result.scorecard.completion.accuracy);
  add("recent popularity", result.scorecard.recent_popularity);
  return table;
}

std::string ToText(const Evaluation& result) {
  Table run("ll");
  run.Add("Split",
          absl::StrFormat("--build %d --train %d --test %d", result.split.build,
                          result.split.train, result.split.test));
  run.Add(
      "First fit",
      absl::StrFormat("%s in %.3f s", Counted(result.fit.citations, "citation"),
                      result.fit.seconds));
  run.Add("Updates",
          absl::StrFormat("%d in %.3f s, %d failed", result.updates,
                          result.update_seconds, result.failed_updates));
  return absl::StrCat(run.ToString(), "\n", AccuracyTable(result).ToString());
}

absl::StatusOr<Evaluation> EvaluateWithProgress(std::vector<Event> events,
                                                EvaluationOptions options) {
  ProgressBar progress("Evaluating", "paper");
  options.progress = [&progress](uint64_t done, uint64_t total) {
    progress.Update(done, done, total);
  };
  return Evaluate(std::move(events), options);
}

}  // namespace

absl::Status RunEvaluate(const GlobalOptions& global,
                         const EvaluateOptions& options) {
  RETURN_IF_ERROR(options.evaluation.settings.Validate());
  const ComputeThreads threads(options.threads);
  Input input(options.files);
  std::vector<Event> events;
  size_t topics = options.evaluation.settings.topics;
  RETURN_IF_ERROR(input.Read("Reading", [&](Event event,
                                            Input::Position position) {
    const auto* paper =
        std::get_if<PaperEvent>(&events.emplace_back(std::move(event)).kind);
    const size_t count = paper == nullptr ? 0 : paper->topics.size();
    if (topics == 0) topics = count;
    if (const absl::Status fits = ValidateTopicCount(count, topics);
        !fits.ok()) {
      input.Reject(position, fits.message());
      events.pop_back();
    }
    return absl::OkStatus();
  }));
  ASSIGN_OR_RETURN(const Evaluation result,
                   EvaluateWithProgress(std::move(events), options.evaluation));
  if (result.unknown_references > 0) {
    Warn(absl::StrCat("left out ",
                      Counted(result.unknown_references, "reference"),
                      " to papers that have no record in the input"));
  }
  absl::Status printed =
      Print(global.json ? ToJson(options, result) : ToText(result));
  RETURN_IF_ERROR(input.Verdict());
  return printed;
}

}  // namespace citecast
