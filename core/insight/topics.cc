#include "core/insight/topics.h"

#include <algorithm>
#include <utility>

#include "core/base/top.h"
#include "core/insight/periods.h"

namespace citecast {
namespace {

// The date of the earliest paper with topics.
absl::Time Earliest(const Library& library) {
  absl::Time earliest = *library.timeline.now();
  for (PaperIndex paper = 0; paper < library.papers.size(); ++paper) {
    if (library.papers[paper].topics.empty()) continue;
    earliest = std::min(earliest, library.timeline.date(paper));
  }
  return earliest;
}

void AddShares(const Library& library, TopicList& list) {
  const Periods calendar = Periods::Since(library, Earliest(library));
  list.periods = calendar.starts;
  const size_t periods = list.periods.size();
  // The last period stands for the whole library.
  std::vector<std::vector<double>> sums(periods + 1,
                                        std::vector<double>(library.topics));
  std::vector<double> papers(periods + 1);
  const auto add = [&](size_t period, Shares topics) {
    ++papers[period];
    for (const auto [topic, share] : topics) sums[period][topic] += share;
  };
  for (PaperIndex paper = 0; paper < library.papers.size(); ++paper) {
    const Shares topics = library.papers[paper].topics;
    if (topics.empty()) continue;
    add(periods, topics);
    if (const auto period = calendar.Of(library, paper)) add(*period, topics);
  }
  for (size_t k = 0; k < library.topics; ++k) {
    TopicList::Topic& topic = list.topics[k];
    for (size_t period = 0; period <= periods; ++period) {
      topic.shares.push_back(
          static_cast<float>(sums[period][k] / std::max(papers[period], 1.0)));
    }
    topic.share = topic.shares.back();
    topic.shares.pop_back();
  }
}

void AddPapers(const Library& library, size_t count, TopicList& list) {
  std::vector tops(library.topics, Top<std::pair<PaperIndex, float>>(count));
  for (PaperIndex paper = 0; paper < library.papers.size(); ++paper) {
    const double citations = library.graph.statistics(paper)[kInDegree];
    for (const auto [topic, share] : library.papers[paper].topics) {
      // Squared, or a hub would lead every topic that it touches.
      tops[topic].Offer((1 + citations) * share * share, {paper, share});
    }
  }
  for (size_t k = 0; k < library.topics; ++k) {
    for (const auto& [paper, share] : tops[k].Take()) {
      list.topics[k].papers.push_back({PaperLabel::Of(library, paper), share});
    }
  }
}

}  // namespace

TopicList ListTopics(const Engine& engine, size_t words, size_t papers) {
  return engine.Read([&](const EngineState& state) {
    TopicList list;
    if (state.library.topics == 0 || state.library.papers.empty()) return list;
    list.topics.resize(state.library.topics);
    AddShares(state.library, list);
    AddPapers(state.library, papers, list);
    for (size_t k = 0; k < state.topic_model.topics; ++k) {
      for (const Term term : state.topic_model.TopTerms(k, words)) {
        list.topics[k].words.push_back(state.text.vocabulary.WordFor(term));
      }
    }
    return list;
  });
}

}  // namespace citecast
