#include "core/features/dense_scores.h"

#include <oneapi/tbb/task_arena.h>

#include "core/base/parallel.h"

namespace citecast {
namespace {

constexpr size_t kBlocksPerThread = 16;

void Rescore(const PartialScore& part, const PaperFeatures& features,
             absl::Span<const PaperIndex> changed, Columns& scores) {
  Workbench& bench = Workbench::OfThisThread();
  Column some{};
  for (size_t start = 0; start < changed.size(); start += kBlockRows) {
    const auto papers = changed.subspan(start, kBlockRows);
    bench.Load(features.profiles, papers);
    for (size_t i = 0; i < papers.size(); ++i)
      some[i] = features.offsets.at(papers[i], 0);
    part.Add(bench, {}, some, some);
    for (size_t i = 0; i < papers.size(); ++i)
      scores.at(papers[i], 0) = some[i];
  }
}

void ScoreAll(const PartialScore& part, const PaperFeatures& features,
              Columns& scores) {
  ParallelFor(scores.blocks(), kBlocksPerThread, [&](size_t block) {
    Workbench& bench = Workbench::OfThisThread();
    bench.LoadBlock(features.profiles, block);
    part.Add(bench, {}, features.offsets.block(block)[0],
             scores.block(block)[0]);
  });
}

}  // namespace

const Columns& DenseScores::Of(size_t head, const PartialScore& part,
                               const PaperFeatures& features) const {
  Entry& entry = entries_.at(head);
  const absl::MutexLock lock(&entry.mutex);
  entry.scores.Grow(features.profiles.size());
  if (entry.part != part || entry.changes < features.earlier_changes) {
    entry.part = part;
    // Or this thread, while it waits, could take up work that needs the mutex.
    tbb::this_task_arena::isolate(
        [&] { ScoreAll(part, features, entry.scores); });
  } else {
    Rescore(part, features,
            absl::MakeSpan(features.changes)
                .subspan(entry.changes - features.earlier_changes),
            entry.scores);
  }
  entry.changes = features.earlier_changes + features.changes.size();
  return entry.scores;
}

}  // namespace citecast
