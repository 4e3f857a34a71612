#include "core/insight/topics.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/base/top.h"
#include "core/graph/periods.h"

namespace citecast {
namespace {

// The birth of the oldest paper with topics.
absl::Time Earliest(const Library& library) {
  for (const auto& [born, paper] : library.timeline.by_birth()) {
    if (library.own_topics.Has(paper)) return born;
  }
  return *library.timeline.now();
}

// A topic's leading papers, with their shares in it.
using Leaders = Top<std::pair<PaperIndex, float>>;

// A paper whose weight is no more than this can lead no topic, if its shares
// are at most `peaks`.
double LeastWeight(const std::vector<Leaders>& leaders,
                   const std::vector<float>& peaks) {
  constexpr double kRounding = 1 - 1e-9;
  double least = std::numeric_limits<double>::infinity();
  for (size_t k = 0; k < peaks.size(); ++k) {
    if (peaks[k] > 0)
      least = std::min(least, leaders[k].bar() / peaks[k] / peaks[k]);
  }
  return least * kRounding;
}

void AddPapers(const Library& library, const TopicMixes::Summary& summary,
               size_t count, TopicList& list) {
  std::vector leaders(library.topics, Leaders(count));
  const auto weight = [&](PaperIndex paper) {
    return 1.0 + library.graph.statistics(paper)[kInDegree];
  };
  std::vector<PaperIndex> contenders;
  for (size_t run = 0; run < summary.peaks.size(); ++run) {
    const double least = LeastWeight(leaders, summary.peaks[run]);
    const size_t first = run * Revisions::kPapersPerRun;
    const size_t end =
        std::min(library.papers.size(), first + Revisions::kPapersPerRun);
    contenders.clear();
    for (PaperIndex paper = first; paper < end; ++paper) {
      if (weight(paper) > least) contenders.push_back(paper);
    }
    for (const PaperIndex paper : contenders)
      library.own_topics.Prefetch(paper);
    for (const PaperIndex paper : contenders) {
      // Squared, or a hub would lead every topic that it touches.
      for (const auto [topic, share] : library.own_topics.Of(paper))
        leaders[topic].Offer(weight(paper) * share * share, {paper, share});
    }
  }
  for (size_t k = 0; k < library.topics; ++k) {
    for (const auto& [paper, share] : leaders[k].Take())
      list.topics[k].papers.push_back({PaperLabel::Of(library, paper), share});
  }
}

void AddShares(const TopicMixes::Summary& summary, TopicList& list) {
  Mix whole;
  for (const Mix& mix : summary.by_period) whole += mix;
  for (size_t k = 0; k < list.topics.size(); ++k) {
    list.topics[k].share = whole.Mean(k);
    for (size_t period = 0; period < list.periods.size(); ++period)
      list.topics[k].shares.push_back(summary.by_period[period].Mean(k));
  }
}

}  // namespace

TopicList ListTopics(const Engine& engine, size_t words, size_t papers) {
  return engine.Read([&](const EngineState& state) {
    const Library& library = state.library;
    if (library.topics == 0 || library.papers.empty()) return TopicList();
    const Periods periods = Periods::Since(library, Earliest(library));
    const TopicMixes::Summary summary = state.mixes->Of(library, periods);
    TopicList list{std::vector<TopicList::Topic>(library.topics),
                   periods.starts};
    AddShares(summary, list);
    AddPapers(library, summary, papers, list);
    const auto terms = state.topic_model.TopTerms(words);
    for (size_t k = 0; k < terms.size(); ++k) {
      for (const Term term : terms[k])
        list.topics[k].words.push_back(state.text.vocabulary.WordFor(term));
    }
    return list;
  });
}

}  // namespace citecast
