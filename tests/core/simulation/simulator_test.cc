#include "core/simulation/simulator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "Eigen/Core"
#include "Eigen/LU"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/events/validate.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "xxhash.h"

namespace citecast {
namespace {

using ::testing::HasSubstr;

struct Paper : PaperEvent {
  simulation::HiddenFacts hidden;
  std::vector<int> cited;  // Positions.

  int Field() const {
    return static_cast<int>(std::max_element(topics.begin(), topics.end()) -
                            topics.begin());
  }
  std::vector<std::string> Words() const {
    return absl::StrSplit(absl::AsciiStrToLower(abstract),
                          absl::ByAnyChar(" ."), absl::SkipEmpty());
  }
};

// Throws if a reference is not to an earlier paper.
std::vector<Paper> Library(const SimulationOptions& options) {
  std::vector<Paper> papers;
  absl::flat_hash_map<std::string, int> positions;
  const absl::Status status = SimulateWithTruth(
      options,
      [&](const PaperEvent& event, const simulation::HiddenFacts& hidden) {
        Paper paper = {event, hidden};
        for (const std::string& id : event.references) {
          paper.cited.push_back(positions.at(id));
        }
        positions[event.id] = static_cast<int>(papers.size());
        papers.push_back(std::move(paper));
        return absl::OkStatus();
      });
  EXPECT_EQ(status, absl::OkStatus());
  return papers;
}

uint64_t Checksum(const SimulationOptions& options) {
  std::string all;
  for (const Paper& paper : Library(options)) {
    absl::StrAppend(
        &all, paper.id, absl::ToUnixSeconds(*paper.time), paper.title,
        paper.abstract, absl::StrJoin(paper.authors, ","),
        absl::StrJoin(paper.references, ","), absl::StrJoin(paper.topics, ","));
  }
  return XXH3_64bits(all.data(), all.size());
}

double Mean(const std::vector<int>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) /
         static_cast<double>(values.size());
}

// The checksum is pinned to catch a machine or compiler that draws differently.
// A deliberate change to the simulator changes it too.
TEST(SimulatorTest, TheSeedDecidesTheLibraryOnEveryMachine) {
  EXPECT_EQ(Checksum({.papers = 2000, .seed = 1}), 2404656068399273395U);
  EXPECT_NE(Checksum({.papers = 50, .seed = 1}),
            Checksum({.papers = 50, .seed = 2}));
  EXPECT_NE(Checksum({.papers = 50, .seed = 1}),
            Checksum({.papers = 50, .seed = (uint64_t{1} << 32) + 1}));
}

TEST(SimulatorTest, PapersAreValidAndInTimeOrderAtEveryExtreme) {
  for (const SimulationOptions& options : std::vector<SimulationOptions>{
           {.papers = 0},
           {.papers = 1},
           {.papers = 2000},
           {.papers = 500, .topics = 1},
           {.papers = 500, .topics = 2},
           {.papers = 500, .topics = 7},
           {.papers = 500, .topics = kMaxTopics},
           {.papers = 500, .references = 0},
           {.papers = 500, .references = kMaxSimulatedReferences}}) {
    const std::vector<Paper> papers = Library(options);
    ASSERT_EQ(papers.size(), options.papers);
    absl::Time last = absl::InfinitePast();
    for (const Paper& paper : papers) {
      ASSERT_EQ(Validate(Event{static_cast<const PaperEvent&>(paper)}),
                absl::OkStatus());
      ASSERT_GT(*paper.time, std::exchange(last, *paper.time));
      ASSERT_FALSE(paper.title.empty() || paper.abstract.empty() ||
                   paper.authors.empty());
      ASSERT_EQ(paper.topics.size(), options.topics);
      ASSERT_NEAR(
          std::accumulate(paper.topics.begin(), paper.topics.end(), 0.0), 1,
          1e-6);
      ASSERT_EQ(absl::flat_hash_set<int>(paper.cited.begin(), paper.cited.end())
                    .size(),
                paper.cited.size());
    }
  }
}

TEST(SimulatorTest, BadOptionsAreRefusedByName) {
  const auto error = [](const SimulationOptions& options) {
    return Simulate(options, [](const PaperEvent&) { return absl::OkStatus(); })
        .ToString();
  };
  EXPECT_THAT(error({.papers = kMaxSimulatedPapers + 1}), HasSubstr("papers"));
  EXPECT_THAT(error({.topics = 0}), HasSubstr("topics"));
  EXPECT_THAT(error({.topics = kMaxTopics + 1}), HasSubstr("topics"));
  EXPECT_THAT(error({.references = -1}), HasSubstr("references"));
  EXPECT_THAT(error({.references = std::numeric_limits<double>::quiet_NaN()}),
              HasSubstr("references"));
}

TEST(SimulatorTest, StreamsAndStopsAtTheFirstError) {
  int emitted = 0;
  EXPECT_EQ(Simulate({.papers = 10'000'000},
                     [&](const PaperEvent&) {
                       return ++emitted < 3 ? absl::OkStatus()
                                            : absl::AbortedError("full");
                     }),
            absl::AbortedError("full"));
  EXPECT_EQ(emitted, 3);
}

TEST(SimulatorTest, CitationsAreHeavyTailedAndListsSkewed) {
  const std::vector<Paper> papers = Library({.papers = 10'000});
  std::vector<int> citations(papers.size());
  std::vector<int> lengths;
  for (const Paper& paper : papers) {
    lengths.push_back(static_cast<int>(paper.cited.size()));
    for (const int cited : paper.cited) ++citations[cited];
  }
  std::sort(citations.begin(), citations.end(), std::greater<>());
  std::sort(lengths.begin(), lengths.end());

  EXPECT_NEAR(Mean(lengths), 15, 0.7);
  EXPECT_EQ(lengths[500], 0);
  EXPECT_LT(lengths[5000], 12);
  EXPECT_GT(lengths[9900], 50);
  // An exponential tail would give about 10 and 5.6 times the mean.
  EXPECT_GT(citations[0], 25 * Mean(citations));
  EXPECT_GT(Mean({citations.begin(), citations.begin() + 100}),
            12 * Mean(citations));
}

TEST(SimulatorTest, TopicsAreSparseAndGoInAndOutOfFashion) {
  const std::vector<Paper> papers = Library({.papers = 10'000});
  std::array<std::array<int, 2>, 50> halves{};
  for (size_t position = 0; position < papers.size(); ++position) {
    const std::vector<float>& topics = papers[position].topics;
    const auto used = 50 - std::count(topics.begin(), topics.end(), 0.0F);
    ASSERT_GE(used, 5);
    ASSERT_LE(used, 12);
    ++halves[papers[position].Field()][position / 5000];
  }
  int rising = 0;
  int falling = 0;
  for (const auto [early, late] : halves) {
    rising += late > 2 * early ? 1 : 0;
    falling += early > 2 * late ? 1 : 0;
  }
  EXPECT_GE(rising, 5);
  EXPECT_GE(falling, 5);
}

TEST(SimulatorTest, ADriftedPapersCitersChangeField) {
  const std::vector<Paper> papers = Library({.papers = 10'000});
  // Citers in the old field and in the new one.
  struct Citers {
    int from = 0;
    int to = 0;
  };
  Citers before;
  Citers after;
  for (size_t moment = 0; moment < papers.size(); ++moment) {
    if (!papers[moment].hidden.drift) continue;
    const auto [drifted, from, to] = *papers[moment].hidden.drift;
    ASSERT_EQ(papers[drifted].Field(), from);
    for (size_t citer = drifted; citer < papers.size(); ++citer) {
      const std::vector<int>& cited = papers[citer].cited;
      if (std::count(cited.begin(), cited.end(), drifted) == 0) continue;
      Citers& citers = citer < moment ? before : after;
      const uint32_t field = papers[citer].Field();
      citers.from += field == from ? 1 : 0;
      citers.to += field == to ? 1 : 0;
    }
  }
  EXPECT_GT(before.from, 100 + 10 * before.to);
  EXPECT_GT(after.to, 100 + 10 * after.from);
}

TEST(SimulatorTest, AbstractsHaveARealLengthAndAGrowingVocabulary) {
  absl::flat_hash_set<std::string> vocabulary;
  std::vector<int> lengths;
  std::vector<double> sizes;
  for (const Paper& paper : Library({.papers = 8000})) {
    const std::vector<std::string> words = paper.Words();
    lengths.push_back(static_cast<int>(words.size()));
    vocabulary.insert(words.begin(), words.end());
    sizes.push_back(static_cast<double>(vocabulary.size()));
  }
  EXPECT_NEAR(Mean(lengths), 94, 3);
  // Heaps' law, with an exponent near that of hep-th, 0.4.
  EXPECT_NEAR(std::log(sizes[7999] / sizes[1999]) / std::log(4), 0.45, 0.1);
}

TEST(SimulatorTest, PlantedWordsMarkTheirTopic) {
  const SimulationOptions options = {.papers = 3000, .seed = 5};
  const std::vector<std::vector<std::string>> planted =
      PlantedWords(options, 10);
  absl::flat_hash_map<std::string, std::vector<int>> topics_of;
  for (int topic = 0; topic < 50; ++topic) {
    for (const std::string& word : planted[topic]) {
      topics_of[word].push_back(topic);
    }
  }
  int guessed = 0;
  for (const Paper& paper : Library(options)) {
    std::array<int, 50> votes{};
    for (const std::string& word : paper.Words()) {
      for (const int topic : topics_of[word]) ++votes[topic];
    }
    const int most = *std::max_element(votes.begin(), votes.end());
    guessed += most > 0 && votes[paper.Field()] == most ? 1 : 0;
  }
  EXPECT_GT(guessed, 2000);
}

TEST(SimulatorTest, AFewAuthorsWriteMuchAndMostlyInOneField) {
  absl::flat_hash_map<std::string, std::array<int, 50>> fields_of;
  for (const Paper& paper : Library({.papers = 10'000})) {
    for (const std::string& name : paper.authors) {
      ++fields_of[name][paper.Field()];
    }
  }
  std::vector<int> written;
  int prolific_papers = 0;
  int in_own_field = 0;
  for (const auto& [name, fields] : fields_of) {
    written.push_back(std::accumulate(fields.begin(), fields.end(), 0));
    if (written.back() < 10) continue;
    prolific_papers += written.back();
    in_own_field += *std::max_element(fields.begin(), fields.end());
  }
  EXPECT_GT(*std::max_element(written.begin(), written.end()),
            15 * Mean(written));
  EXPECT_GT(in_own_field, prolific_papers / 2);
}

// One citer's choices, with a row of features for each earlier paper.
struct Choice {
  std::vector<Eigen::Vector4d> features;
  std::vector<int> cited;
};

std::vector<Choice> Choices(std::vector<Paper> papers, size_t stride) {
  std::vector<Choice> choices;
  std::vector<int> in_degree(papers.size());
  for (size_t i = 0; i < papers.size(); ++i) {
    const Paper& citer = papers[i];
    if (const auto& drift = citer.hidden.drift) {
      std::vector<float>& omega = papers[drift->paper].topics;
      std::swap(omega[drift->from_topic], omega[drift->to_topic]);
    }
    if (i % stride == 0 && !citer.cited.empty()) {
      Choice& choice = choices.emplace_back(Choice{.cited = citer.cited});
      for (size_t j = 0; j < i; ++j) {
        choice.features.emplace_back(
            std::log1p(in_degree[j]),
            absl::ToDoubleSeconds(*citer.time - *papers[j].time) /
                simulation::kSecondsPerYear,
            std::inner_product(citer.topics.begin(), citer.topics.end(),
                               papers[j].topics.begin(), 0.0),
            papers[j].hidden.appeal);
      }
    }
    for (const int cited : citer.cited) ++in_degree[cited];
  }
  return choices;
}

// Adds the derivatives of the log-likelihood of drawing without replacement.
void AddDerivatives(const Choice& choice, const Eigen::Vector4d& beta,
                    Eigen::Vector4d& gradient, Eigen::Matrix4d& information) {
  double total = 0;
  Eigen::Vector4d first = Eigen::Vector4d::Zero();
  Eigen::Matrix4d second = Eigen::Matrix4d::Zero();
  const auto add = [&](const Eigen::Vector4d& row, double sign) {
    const double weight = sign * std::exp(beta.dot(row));
    total += weight;
    first += weight * row;
    second += weight * row * row.transpose();
  };
  for (const Eigen::Vector4d& row : choice.features) add(row, 1);
  for (const int cited : choice.cited) {
    const Eigen::Vector4d mean = first / total;
    gradient += choice.features[cited] - mean;
    information += second / total - mean * mean.transpose();
    add(choice.features[cited], -1);
  }
}

TEST(SimulatorTest, AFitRecoversThePlantedCoefficients) {
  const std::vector<Choice> choices =
      Choices(Library({.papers = 2400, .seed = 3}), 2);
  Eigen::Vector4d beta = Eigen::Vector4d::Zero();
  Eigen::Matrix4d covariance;
  double decrement = 1;
  for (int iteration = 0; iteration < 40 && decrement > 1e-6; ++iteration) {
    Eigen::Vector4d gradient = Eigen::Vector4d::Zero();
    Eigen::Matrix4d information = Eigen::Matrix4d::Zero();
    for (const Choice& choice : choices) {
      AddDerivatives(choice, beta, gradient, information);
    }
    covariance = information.inverse();
    const Eigen::Vector4d step = covariance * gradient;
    decrement = gradient.dot(step);
    beta += step / std::max(1.0, step.norm() / 4);  // Damped while far away.
  }
  ASSERT_LE(decrement, 1e-6);

  const Eigen::Vector4d planted(simulation::kDegreeCoefficient,
                                simulation::kAgeCoefficient,
                                simulation::kTopicCoefficient, 1);
  for (int k = 0; k < 4; ++k) {
    const double error = std::sqrt(covariance(k, k));
    EXPECT_LT(error, 0.03 * std::abs(planted[k])) << k;
    EXPECT_NEAR(beta[k], planted[k], 3.5 * error) << k;
  }
}

}  // namespace
}  // namespace citecast
