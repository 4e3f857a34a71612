#include "core/evaluation/evaluate.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/input.h"
#include "client/cli/progress_bar.h"
#include "client/cli/study.h"
#include "client/cli/summary.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/formats/json_writer.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "core/base/threads.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

constexpr uint64_t kFewUpdates = 5;

// Those to report, by name.
std::vector<std::pair<const char*, const Scorecard::Line*>> Heads(
    const Scorecard& card) {
  std::vector<std::pair<const char*, const Scorecard::Line*>> heads = {
      {"anyone", &card.anyone}};
  if (card.topics.accuracy.citations() > 0)
    heads.emplace_back("topics", &card.topics);
  if (card.title.accuracy.citations() > 0)
    heads.emplace_back("title", &card.title);
  heads.emplace_back("draft", &card.draft);
  heads.emplace_back("completion", &card.completion);
  return heads;
}

void AddAccuracy(JsonWriter& json, const char* key, const Accuracy& accuracy,
                 const Calibration* calibration = nullptr) {
  json.StartObject(key);
  json.Add("citations", accuracy.citations());
  json.Add("log_likelihood", accuracy.log_likelihood());
  json.Add("normalized_rank", accuracy.normalized_rank());
  for (size_t i = 0; i < kRecallCutoffs.size(); ++i) {
    json.Add(absl::StrCat("recall_at_", kRecallCutoffs[i]), accuracy.recall(i));
  }
  if (calibration != nullptr) json.Add("calibration", calibration->Deciles());
  json.EndObject();
}

void AddOverTime(JsonWriter& json, const Evaluation& result) {
  json.StartObject("backtest");
  json.Add("days", result.backtest.days);
  json.Add("citations", result.backtest.citations);
  json.Add("error", result.backtest.error);
  json.Add("previous_count_error", result.backtest.previous_count_error);
  json.EndObject();
  json.AddObjects("periods", result.periods, [&json](const Period& period) {
    json.Add("end", FormatRfc3339(period.end));
    json.Add("updates", period.updates);
    json.Add("citations", period.draft.citations());
    json.Add("log_likelihood", period.draft.log_likelihood());
    json.Add("recall_at_100", period.draft.RecallAt(100));
    json.Add("baseline_log_likelihood",
             period.recent_popularity.log_likelihood());
    json.Add("baseline_recall_at_100", period.recent_popularity.RecallAt(100));
  });
}

std::vector<std::string> FamiliesLeftOut(const ModelSettings& settings) {
  std::vector<std::string> names;
  for (size_t i = 0; i < kFamilyNames.size(); ++i) {
    if (!settings.Uses(static_cast<Family>(i)))
      names.emplace_back(kFamilyNames.at(i));
  }
  return names;
}

void AddOptions(JsonWriter& json, const EvaluateOptions& options,
                const Split& split) {
  const ModelSettings& settings = options.evaluation.settings;
  json.StartObject("options");
  json.Add("papers", Printable(absl::StrJoin(options.input.files, " ")));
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
  json.Add("sample", settings.sample);
  json.Add("postings", settings.postings);
  json.Add("without", FamiliesLeftOut(settings));
  json.Add("refresh", Name(settings.refresh));
  json.EndObject();
}

std::string ToJson(const EvaluateOptions& options, const Evaluation& result) {
  JsonWriter json;
  AddOptions(json, options, result.split);
  AddAccuracy(json, "test", result.scorecard.draft.accuracy);
  json.StartObject("heads");
  for (const auto& [name, line] : Heads(result.scorecard)) {
    AddAccuracy(json, name, line->accuracy,
                result.scorecard.thorough ? &line->calibration : nullptr);
  }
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
  AddOverTime(json, result);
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
  for (const auto& [name, line] : Heads(result.scorecard)) {
    add(name, line->accuracy);
  }
  add("recent popularity", result.scorecard.recent_popularity);
  return table;
}

std::string CalibrationText(const Scorecard& scorecard) {
  if (!scorecard.thorough) return "";
  Table table("lrrrrrrrrrr");
  for (const auto& [name, line] : Heads(scorecard)) {
    std::vector<std::string> row = {name};
    for (const double ratio : line->calibration.Deciles()) {
      row.push_back(absl::StrFormat("%.2f", ratio));
    }
    table.AddRow(std::move(row));
  }
  return "\nObserved over predicted citations, from the least likely tenth to "
         "the most:\n" +
         table.ToString();
}

std::string BacktestText(const Backtest& backtest) {
  if (backtest.days == 0) return "the test phase is too short for a backtest";
  return absl::StrFormat(
      "%s in %.0f days; RMS error %.3f, against %.3f for the previous count",
      Counted(backtest.citations, "citation"), backtest.days, backtest.error,
      backtest.previous_count_error);
}

std::string ToText(const ModelSettings& settings, const Evaluation& result) {
  Table run("ll");
  run.Add("Split",
          absl::StrFormat("--build %d --train %d --test %d", result.split.build,
                          result.split.train, result.split.test));
  const std::string without = absl::StrJoin(FamiliesLeftOut(settings), ",");
  run.Add(
      "Settings",
      absl::StrFormat("--model %s --mode %s --q %d --refresh %s --sample %d%s",
                      Name(settings.model), Name(settings.mode), settings.q,
                      Name(settings.refresh), settings.sample,
                      without.empty() ? "" : " --without " + without));
  run.Add(
      "First fit",
      absl::StrFormat("%s in %.3f s", Counted(result.fit.citations, "citation"),
                      result.fit.seconds));
  run.Add("Updates",
          absl::StrFormat("%d in %.3f s, %d failed", result.updates,
                          result.update_seconds, result.failed_updates));
  run.Add("Forecast", BacktestText(result.backtest));
  return absl::StrCat(run.ToString(), "\n", AccuracyTable(result).ToString(),
                      CalibrationText(result.scorecard));
}

void WarnOfGaps(const EvaluationOptions& options, const Evaluation& result) {
  if (result.unknown_references > 0) {
    Warn(absl::StrCat("left out ",
                      Counted(result.unknown_references, "reference"),
                      " to papers that have no record in the input"));
  }
  // Aims at twice the least number, since a batch ends on a whole paper.
  const uint64_t q = result.scorecard.draft.accuracy.citations() *
                     options.stride / (2 * kFewUpdates);
  if (options.settings.mode != Mode::kStatic && result.updates < kFewUpdates &&
      q > 0 && q < options.settings.q) {
    Warn(absl::StrCat("the test phase had ", Counted(result.updates, "update"),
                      "; to see the model learn, try a smaller --q, such as ",
                      q));
  }
}

absl::StatusOr<Evaluation> EvaluateWithProgress(std::vector<Event> events,
                                                EvaluationOptions options,
                                                std::optional<Study>& study) {
  if (study) {
    options.thorough = true;
    options.inspect = [&files = *study](const Engine& engine) {
      return files.AddTopics(engine);
    };
  }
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
  std::optional<Study> study;
  if (!options.out.empty()) {
    ASSIGN_OR_RETURN(study, Study::In(options.out));
  }
  const ComputeThreads threads(options.threads);
  ASSIGN_OR_RETURN(const std::unique_ptr<Catalog> catalog,
                   ReadInput(options.input));
  std::vector<Event> events;
  size_t topics = options.evaluation.settings.topics;
  RETURN_IF_ERROR(catalog->ForEach([&](JoinedPaper& joined) {
    const size_t count = joined.paper.topics.size();
    if (topics == 0) topics = count;
    if (const absl::Status fits = ValidateTopicCount(count, topics);
        !fits.ok()) {
      catalog->Count(Finding::kBadRecord, joined.origin, fits.message());
    } else {
      events.push_back({std::move(joined.paper)});
    }
    return absl::OkStatus();
  }));
  ASSIGN_OR_RETURN(
      const Evaluation result,
      EvaluateWithProgress(std::move(events), options.evaluation, study));
  WarnOfGaps(options.evaluation, result);
  absl::Status printed =
      Print(global.json ? ToJson(options, result)
                        : ToText(options.evaluation.settings, result));
  if (study) {
    study->AddPeriods(result);
    RETURN_IF_ERROR(study->Write());
  }
  RETURN_IF_ERROR(Verdict(catalog->tally()));
  return printed;
}

}  // namespace citecast
