#include "core/simulation/simulator.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"
#include "core/simulation/authors.h"
#include "core/simulation/citation_pool.h"
#include "core/simulation/portable_math.h"
#include "core/simulation/random.h"
#include "core/simulation/text.h"
#include "core/simulation/topic_mix.h"

namespace citecast {
namespace simulation {
namespace {

constexpr absl::Time kStart = absl::FromUnixSeconds(946'684'800);  // 2000.
constexpr double kYearlyGrowth = 0.05;
constexpr double kNoReferencesChance = 0.1;
constexpr double kReferencesLogDeviation = 0.8;
constexpr double kDriftChance = 0.02;  // At each paper's arrival.

// Draws the papers of one library, in order.
class Simulator {
 public:
  explicit Simulator(const SimulationOptions& options)
      : options_(options),
        random_(options.seed, Stream::kPapers),
        trends_(options.seed, options.topics),
        pool_(options.seed, options.topics, options.papers),
        writer_(options.seed, options.topics),
        authors_(options.seed, options.topics) {}

  // Overwrites `paper`, whose buffers are reused.
  HiddenFacts Next(PaperEvent& paper) {
    const int64_t second = ArrivalSecond();
    const double year = static_cast<double>(second) / kSecondsPerYear;
    const TopicMix mix = trends_.Draw(year);
    paper.id = SimulatedId(position_);
    paper.time = kStart + absl::Seconds(second);
    if (!options_.hide_topics) paper.topics = mix.Dense(options_.topics);
    paper.authors = authors_.Draw(mix);
    writer_.Write(mix, paper.title, paper.abstract);

    HiddenFacts hidden = {.appeal = kAppealDeviation * random_.Normal()};
    if (position_ > 0 && random_.Chance(kDriftChance)) {
      hidden.drift = pool_.TryDrift();
    }
    paper.references.clear();
    for (const uint32_t cited : pool_.Cite(mix, DrawReferenceCount())) {
      paper.references.push_back(SimulatedId(cited));
    }
    pool_.Add(mix, year, hidden.appeal);
    ++position_;
    return hidden;
  }

 private:
  // Output grows exponentially. Each paper falls in the first half of its own
  // slot, which keeps even the largest library's times a second apart.
  int64_t ArrivalSecond() {
    const double share =
        (static_cast<double>(position_) + random_.Uniform() / 2) /
        static_cast<double>(options_.papers);
    const double growth = PortableExp(kYearlyGrowth * kYears) - 1;
    return static_cast<int64_t>(PortableLog(1 + growth * share) /
                                kYearlyGrowth * kSecondsPerYear);
  }

  uint64_t DrawReferenceCount() {
    if (random_.Chance(kNoReferencesChance)) return 0;
    const uint64_t count =
        random_.SkewedCount(options_.references / (1 - kNoReferencesChance),
                            kReferencesLogDeviation);
    return std::min<uint64_t>({count, position_ / 10, kMaxReferences});
  }

  SimulationOptions options_;
  Random random_;
  TopicTrends trends_;
  CitationPool pool_;
  TextWriter writer_;
  AuthorPool authors_;
  uint64_t position_ = 0;
};

}  // namespace
}  // namespace simulation

absl::Status SimulationOptions::Validate() const {
  if (papers > kMaxSimulatedPapers) {
    return absl::InvalidArgumentError(absl::StrCat(
        "papers must be at most ", kMaxSimulatedPapers, ", got ", papers));
  }
  if (topics < 1 || topics > kMaxTopics) {
    return absl::InvalidArgumentError(absl::StrCat(
        "topics must be from 1 to ", kMaxTopics, ", got ", topics));
  }
  // Also rejects NaN.
  if (!(references >= 0 && references <= kMaxSimulatedReferences)) {
    return absl::InvalidArgumentError(
        absl::StrCat("references must be from 0 to ", kMaxSimulatedReferences,
                     ", got ", references));
  }
  return absl::OkStatus();
}

absl::Status Simulate(const SimulationOptions& options,
                      absl::FunctionRef<absl::Status(const PaperEvent&)> emit) {
  return SimulateWithTruth(options,
                           [emit](const PaperEvent& paper,
                                  const simulation::HiddenFacts& /*hidden*/) {
                             return emit(paper);
                           });
}

absl::Status SimulateWithTruth(
    const SimulationOptions& options,
    absl::FunctionRef<absl::Status(const PaperEvent&,
                                   const simulation::HiddenFacts&)>
        emit) {
  RETURN_IF_ERROR(options.Validate());
  simulation::Simulator simulator(options);
  PaperEvent paper;
  for (uint64_t position = 0; position < options.papers; ++position) {
    const simulation::HiddenFacts hidden = simulator.Next(paper);
    RETURN_IF_ERROR(emit(paper, hidden));
  }
  return absl::OkStatus();
}

std::string SimulatedId(uint64_t position) {
  return absl::StrCat("sim-", position);
}

std::vector<std::vector<std::string>> PlantedWords(
    const SimulationOptions& options, uint32_t count) {
  const simulation::Vocabulary vocabulary(options.seed, options.topics);
  std::vector<std::vector<std::string>> words(options.topics);
  for (uint32_t topic = 0; topic < options.topics; ++topic) {
    for (uint32_t rank = 0; rank < count; ++rank) {
      simulation::AppendMadeUpWord(vocabulary.TopicWord(topic, rank),
                                   words[topic].emplace_back());
    }
  }
  return words;
}

}  // namespace citecast
