#ifndef CITECAST_CORE_EVENTS_SETTINGS_H_
#define CITECAST_CORE_EVENTS_SETTINGS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"

namespace citecast {

enum class ModelKind { kPaper, kExtended };
inline constexpr std::array kModelNames = {"paper", "extended"};

enum class Mode {
  kStatic,       // DEM: the first update and no more.
  kBeta,         // Beta steps only.
  kApproximate,  // Beta steps and the closed-form topic step.
  kFull,         // Beta steps and the exact topic step.
};
inline constexpr std::array kModeNames = {"static", "beta", "approximate",
                                          "full"};

// Whose topics the full topic step moves.
enum class Move { kAll, kCited };
inline constexpr std::array kMoveNames = {"all", "cited"};

// Whether topics, once first fitted, are refreshed without being asked.
enum class Refresh { kAuto, kManual };
inline constexpr std::array kRefreshNames = {"auto", "manual"};

// The groups that features come in.
enum class Family {
  kGraph,
  kAge,
  kTopics,
  kWords,
  kNeighbours,
  kAuthors,
  kCoCitation,
  kReferences
};
inline constexpr std::array kFamilyNames = {
    "graph",      "age",     "topics",      "words",
    "neighbours", "authors", "co-citation", "references"};

// The spellings that flags and the API use.
const char* Name(ModelKind model);
const char* Name(Mode mode);
const char* Name(Move move);
const char* Name(Family family);
const char* Name(Refresh refresh);

struct ModelSettings {
  ModelKind model = ModelKind::kExtended;
  Mode mode = Mode::kFull;
  // An update fires once this many citations have accumulated.
  uint32_t q = 1500;
  // The beta step uses the batch's last this many citations, rounded up to
  // whole observations. 0 means all.
  uint32_t window = 0;
  // How firmly topics are held in place. Penalty() supplies the default.
  std::optional<double> lambda;
  // The most alternations of the two steps in one update.
  uint32_t rounds = 1;
  std::optional<Move> move;  // Moved() supplies the default.
  // The number of topics. 0 means as many as the first paper with topics has,
  // or 50 if they are learned from text.
  uint32_t topics = 0;
  Refresh refresh = Refresh::kAuto;
  // In the extended model, about how many papers stand for a citer's risk set;
  // 0 for all of them.
  uint32_t sample = 500;
  // The budget of the search for similar papers; SimilarityIndex has the rules.
  uint32_t postings = 30'000;
  // A bit for each Family that the extended model does without.
  uint32_t without = 0;

  bool extended() const { return model == ModelKind::kExtended; }
  bool Uses(Family family) const {
    return (without >> static_cast<int>(family) & 1) == 0;
  }
  Move Moved() const {
    return move.value_or(extended() ? Move::kCited : Move::kAll);
  }
  double Penalty() const {
    return lambda.value_or(mode == Mode::kApproximate ? 100 : 30);
  }
  absl::Status Validate() const;
  bool operator==(const ModelSettings&) const = default;
};

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_SETTINGS_H_
