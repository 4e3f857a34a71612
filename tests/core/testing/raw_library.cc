#include "tests/core/testing/raw_library.h"

#include <algorithm>
#include <utility>

#include "gtest/gtest.h"

namespace citecast::testing {

RawLibrary::RawLibrary(uint64_t papers)
    : options{.papers = papers, .topics = kTopics} {
  const absl::Status status = SimulateWithTruth(
      options, [&](PaperEvent record, const simulation::HiddenFacts& hidden) {
        if (hidden.drift) drifts.push_back({*hidden.drift, events.size()});
        topics.push_back(std::exchange(record.topics, {}));
        events.push_back({std::move(record)});
        return absl::OkStatus();
      });
  EXPECT_TRUE(status.ok()) << status;
}

PaperEvent& RawLibrary::paper(size_t position) {
  return std::get<PaperEvent>(events[position].kind);
}

size_t RawLibrary::Field(size_t position) const {
  return Largest(topics[position]);
}

size_t RawLibrary::Learned(const Engine& engine, size_t planted) const {
  std::vector<float> votes(kTopics);
  for (size_t i = 0; i < events.size(); ++i) {
    if (Field(i) != planted) continue;
    ++votes[Largest(engine.GetPaper(SimulatedId(i)).value().paper.topics)];
  }
  return Largest(votes);
}

size_t Largest(const std::vector<float>& values) {
  return std::max_element(values.begin(), values.end()) - values.begin();
}

std::vector<float> DriftOf(const Engine& engine, const std::string& id) {
  PaperReport report = engine.GetPaper(id).value();
  for (size_t k = 0; k < report.paper.topics.size(); ++k) {
    report.current_topics[k] -= report.paper.topics[k];
  }
  return std::move(report.current_topics);
}

}  // namespace citecast::testing
