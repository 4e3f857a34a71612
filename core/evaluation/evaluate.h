// Measures the model on a library, by replaying it through the engine.

#ifndef CITECAST_CORE_EVALUATION_EVALUATE_H_
#define CITECAST_CORE_EVALUATION_EVALUATE_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/engine.h"
#include "core/events/event.h"
#include "core/events/settings.h"
#include "core/learning/accuracy.h"
#include "core/ranking/scorecard.h"

namespace citecast {

struct EvaluationOptions {
  ModelSettings settings;
  // The phases, in citing papers. Those left out are chosen: without `build`
  // the test phase is the end of the library.
  std::optional<uint64_t> build;
  std::optional<uint64_t> train;
  std::optional<uint64_t> test;
  // Scores every Nth test paper, and learns from all.
  uint64_t stride = 1;
  // Also measures calibration, and the accuracy for titles alone.
  bool thorough = false;
  // If set, the history of the topics is kept, and this sees the final engine.
  std::function<absl::Status(const Engine&)> inspect;
  // Called on the calling thread with the papers replayed, and their total.
  std::function<void(uint64_t done, uint64_t total)> progress;
};

struct Split {
  uint64_t build = 0;
  uint64_t train = 0;
  uint64_t test = 0;
};

// The first update, on the training phase.
struct FirstFit {
  double seconds = 0;        // Of the whole update: every head.
  std::vector<double> beta;  // Of the draft head, as is the rest.
  std::vector<std::optional<double>> standard_errors;
  uint64_t citations = 0;
  double log_likelihood = 0;  // The sum over those citations.
};

// A stretch of the test phase with about q citations.
struct Period {
  absl::Time end;
  uint64_t updates = 0;  // Since the first fit.
  Accuracy draft;
  Accuracy recent_popularity;
  std::vector<double> beta;  // The draft head's, at the end.
};

// The forecast made at the start of the test phase, against what happened.
struct Backtest {
  double days = 0;  // 0 if the test phase is too short for one.
  uint64_t citations = 0;
  // Root mean squared errors over the papers, of the forecast and of each
  // paper's count over as many days before.
  double error = 0;
  double previous_count_error = 0;
};

struct Evaluation {
  Split split;  // As run.
  // References to papers that the library lacks, which were left out.
  uint64_t unknown_references = 0;
  std::vector<std::string> feature_names;
  FirstFit fit;
  Scorecard scorecard;
  std::vector<Period> periods;
  Backtest backtest;
  // Updates after the first, and the time that they took in all.
  uint64_t updates = 0;
  uint64_t failed_updates = 0;
  double update_seconds = 0;
  std::vector<double> final_beta;
};

// `events` are valid papers, as Chronicle() takes them. References to later
// papers are dropped. Fails, with the cause, if the library is too small for
// the split, the engine rejects a paper, or the first fit fails.
absl::StatusOr<Evaluation> Evaluate(std::vector<Event> events,
                                    const EvaluationOptions& options);

}  // namespace citecast

#endif  // CITECAST_CORE_EVALUATION_EVALUATE_H_
