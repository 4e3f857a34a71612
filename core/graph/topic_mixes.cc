#include "core/graph/topic_mixes.h"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "core/base/parallel.h"

namespace citecast {
namespace {

uint64_t RevisionOf(const Library& library, size_t run) {
  return library.topic_revisions.Of(run) + library.timeline.revisions().Of(run);
}

}  // namespace

void Mix::operator+=(const Mix& other) {
  papers += other.papers;
  sums.resize(std::max(sums.size(), other.sums.size()));
  for (size_t k = 0; k < other.sums.size(); ++k) sums[k] += other.sums[k];
}

TopicMixes::Run TopicMixes::Sum(const Library& library, const Periods& periods,
                                size_t run) {
  const size_t before = periods.starts.size();
  Run sum{RevisionOf(library, run), std::vector<Mix>(before + 1),
          std::vector<float>(library.topics)};
  const size_t first = run * Revisions::kPapersPerRun;
  const size_t end =
      std::min(library.papers.size(), first + Revisions::kPapersPerRun);
  for (PaperIndex paper = first; paper < end; ++paper) {
    const Proportions topics = library.own_topics.Of(paper);
    if (topics.empty()) continue;
    Mix& mix = sum.mixes[periods.Of(library, paper).value_or(before)];
    if (++mix.papers == 1) mix.sums.resize(library.topics);
    for (const auto [topic, share] : topics) {
      mix.sums[topic] += share;
      sum.peaks[topic] = std::max(sum.peaks[topic], share);
    }
  }
  return sum;
}

TopicMixes::Summary TopicMixes::Of(const Library& library,
                                   const Periods& periods) {
  const absl::MutexLock lock(&mutex_);
  if (std::exchange(starts_, periods.starts) != periods.starts) runs_.clear();
  runs_.resize(library.papers.size() / Revisions::kPapersPerRun + 1);
  // Or this thread, while it waits, could take up work that needs the mutex.
  tbb::this_task_arena::isolate([&] {
    ParallelFor(runs_.size(), 1, [&](size_t run) {
      if (runs_[run].revision != RevisionOf(library, run))
        runs_[run] = Sum(library, periods, run);
    });
  });
  Summary summary{std::vector<Mix>(starts_.size() + 1)};
  for (const Run& run : runs_) {
    for (size_t i = 0; i < run.mixes.size(); ++i)
      summary.by_period[i] += run.mixes[i];
    summary.peaks.push_back(run.peaks);
  }
  return summary;
}

}  // namespace citecast
