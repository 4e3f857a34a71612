#include "core/evaluation/evaluate.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/evaluation/backtester.h"
#include "core/evaluation/chronicle.h"
#include "core/evaluation/phases.h"
#include "core/history/memory_history.h"

namespace citecast {
namespace {

constexpr uint64_t kUsualTrain = 1000;
constexpr uint64_t kUsualTest = 5000;

absl::StatusOr<Split> ChooseSplit(const EvaluationOptions& options,
                                  uint64_t citers) {
  if (options.train == 0) {
    return absl::InvalidArgumentError("train must be at least 1");
  }
  const auto less = [](uint64_t a, uint64_t b) { return a - std::min(a, b); };
  Split split;
  if (options.build) {
    split.build = *options.build;
    const uint64_t rest = less(citers, split.build);
    split.train = options.train.value_or(std::clamp<uint64_t>(
        options.test ? less(rest, *options.test) : rest / 2, 1, kUsualTrain));
    split.test =
        std::min(options.test.value_or(citers), less(rest, split.train));
  } else {
    split.test = options.test.value_or(
        std::min({kUsualTest, (citers + 4) / 5,
                  less(citers, options.train.value_or(1))}));
    const uint64_t rest = less(citers, split.test);
    split.train =
        options.train.value_or(std::clamp<uint64_t>(rest / 2, 1, kUsualTrain));
    split.build = less(rest, split.train);
  }
  if (less(less(citers, split.build), split.test) < split.train) {
    return absl::FailedPreconditionError(
        absl::StrCat("the library has ", citers,
                     " papers that cite an earlier one, too few for build ",
                     split.build, ", train ", split.train, " and test ",
                     options.test.value_or(split.test)));
  }
  return split;
}

// Feeds an engine, and notes what its updates did.
class Replay {
 public:
  Replay(const EvaluationOptions& options, const Split& split,
         absl::Time last_time)
      : options_(options),
        last_time_(last_time),
        engine_(options.settings,
                {.on_citing = [this](const Citing& citing) { Test(citing); },
                 .history = options.inspect ? &history_ : nullptr}),
        phases_(split.build, split.train),
        result_{.split = split, .scorecard = {.thorough = options.thorough}} {}

  absl::Status Add(PaperEvent paper) {
    Event event{.kind = std::move(paper)};
    const Phases::Step step = phases_.Next(event);
    if (step.update) RETURN_IF_ERROR(Fit(*step.update));
    event.learning = step.learning;
    const Receipt receipt = engine_.Apply({&event, 1}).receipts[0];
    if (receipt.outcome == Outcome::kRejected) {
      return absl::InvalidArgumentError(
          absl::StrCat("paper ", Quoted(std::get<PaperEvent>(event.kind).id),
                       ": ", receipt.error.message()));
    }
    if (receipt.update != 0) {
      const UpdateReport update = engine_.ListUpdates(0, 1).back();
      ++result_.updates;
      result_.failed_updates += update.status.ok() ? 0 : 1;
      result_.update_seconds += update.seconds;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Evaluation> Finish() {
    if (const auto update = phases_.Finish()) RETURN_IF_ERROR(Fit(*update));
    engine_.Read([&](const EngineState& state) { EndPeriod(state.scene()); });
    result_.final_beta = Reported(engine_.GetModel().model.heads[head_].beta);
    if (backtester_) result_.backtest = backtester_->Finish();
    if (options_.inspect) RETURN_IF_ERROR(options_.inspect(engine_));
    return std::move(result_);
  }

 private:
  // The entries for the features that the first fit's draft head has.
  template <typename T>
  std::vector<T> Reported(const std::vector<T>& all) const {
    std::vector<T> some;
    some.reserve(features_.size());
    for (const uint32_t f : features_) some.push_back(all[f]);
    return some;
  }

  void Test(const Citing& citing) {
    if (!testing_) return;
    if (period_citations_ >= options_.settings.q) EndPeriod(citing.scene);
    period_citations_ += citing.cited.size();
    backtester_->Add(citing);
    if (tested_++ % options_.stride != 0) return;
    const auto [draft, popularity] = result_.scorecard.Add(citing);
    period_.draft += draft;
    period_.recent_popularity += popularity;
  }

  void EndPeriod(const Scene& scene) {
    if (std::exchange(period_citations_, 0) == 0) return;
    period_.end = *scene.library.timeline.now();
    period_.updates = result_.updates;
    period_.beta = Reported(scene.model.heads[head_].beta);
    result_.periods.push_back(std::exchange(period_, {}));
  }

  absl::Status Fit(const UpdateEvent& event) {
    if (engine_.Apply({Event{event}}).receipts[0].update == 0) {
      return absl::FailedPreconditionError(
          "no citation in the training phase could be learned from");
    }
    const UpdateReport update = engine_.ListUpdates(0, 1).back();
    if (!update.status.ok()) {
      return absl::FailedPreconditionError(
          absl::StrCat("the first fit failed: ", update.status.message()));
    }
    const ModelReport report = engine_.GetModel();
    head_ = report.model.draft_head;
    features_ = report.model.FeaturesOf(head_, report.settings);
    result_.feature_names = Reported(report.feature_names);
    const Head& draft = report.model.draft();
    result_.fit = {.seconds = update.seconds,
                   .beta = Reported(draft.beta),
                   .standard_errors = Reported(draft.standard_errors),
                   .citations = update.progress.fitted_citations,
                   .log_likelihood = update.progress.value_after};
    testing_ = true;
    engine_.Read([&](const EngineState& state) {
      backtester_.emplace(state.scene(), last_time_);
    });
    return absl::OkStatus();
  }

  const EvaluationOptions& options_;
  const absl::Time last_time_;
  MemoryHistory history_;
  Engine engine_;
  Phases phases_;
  std::optional<Backtester> backtester_;
  size_t head_ = 0;
  std::vector<uint32_t> features_;
  Period period_;
  uint64_t period_citations_ = 0;
  bool testing_ = false;
  uint64_t tested_ = 0;
  Evaluation result_;
};

}  // namespace

absl::StatusOr<Evaluation> Evaluate(std::vector<Event> events,
                                    const EvaluationOptions& options) {
  RETURN_IF_ERROR(options.settings.Validate());
  if (options.stride == 0) {
    return absl::InvalidArgumentError("stride must be at least 1");
  }
  auto [papers, unknown_references] = Chronicle(std::move(events));
  std::vector<size_t> citers;
  for (size_t i = 0; i < papers.size(); ++i) {
    if (!papers[i].references.empty()) citers.push_back(i);
  }
  ASSIGN_OR_RETURN(const Split split, ChooseSplit(options, citers.size()));
  papers.resize(citers[split.build + split.train + split.test - 1] + 1);

  Replay replay(options, split, *papers.back().time);
  for (size_t i = 0; i < papers.size(); ++i) {
    RETURN_IF_ERROR(replay.Add(std::move(papers[i])));
    if (options.progress) options.progress(i + 1, papers.size());
  }
  ASSIGN_OR_RETURN(Evaluation result, replay.Finish());
  result.unknown_references = unknown_references;
  return result;
}

}  // namespace citecast
