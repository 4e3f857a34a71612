#include "core/ranking/scores.h"

#include <oneapi/tbb/task_group.h>

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/kernels/mass.h"

namespace citecast {
namespace {

// Fewer blocks than this are scored sooner than another thread wakes.
constexpr size_t kBlocksPerThread = 64;

struct Pool {
  static constexpr size_t kKept = 4;

  static Pool& Get() {
    static auto* const kPool = new Pool;
    return *kPool;
  }

  absl::Mutex mutex;
  std::vector<std::unique_ptr<std::vector<Column>>> buffers;
};

std::vector<Column>* TakeBuffer(size_t blocks) {
  auto buffer = std::make_unique<std::vector<Column>>();
  {
    const absl::MutexLock lock(&Pool::Get().mutex);
    if (auto& kept = Pool::Get().buffers; !kept.empty()) {
      buffer = std::move(kept.back());
      kept.pop_back();
    }
  }
  if (buffer->size() < blocks)
    *buffer = std::vector<Column>(blocks + blocks / 8);
  return buffer.release();
}

}  // namespace

void Scores::Recycle::operator()(std::vector<Column>* buffer) const {
  std::unique_ptr<std::vector<Column>> owned(buffer);
  const absl::MutexLock lock(&Pool::Get().mutex);
  if (Pool::Get().buffers.size() < Pool::kKept)
    Pool::Get().buffers.push_back(std::move(owned));
}

Scores::Scores(size_t blocks, BlockScorer score)
    : buffer_(TakeBuffer(blocks)), columns_(buffer_->data()), tops_(blocks) {
  ParallelFor(blocks, kBlocksPerThread,
              [&](size_t block) { score(block, columns_[block]); });
}

void Scores::Finish() {
  std::vector<Mass> masses(blocks());
  ParallelFor(blocks(), 4 * kBlocksPerThread, [&](size_t block) {
    Column copy;
    tops_[block] = kernels::Score({}, {}, columns_[block], copy);
    masses[block] = Mass::Of(tops_[block], copy);
  });
  Mass total;
  for (const Mass& mass : masses) total.Add(mass);
  log_denominator_ = total.Log();
}

double Scores::MiddleRank(PaperIndex paper) const {
  const float score = (*this)[paper];
  double rank = 0.5;
  for (size_t block = 0; block < blocks(); ++block) {
    if (tops_[block] < score) continue;
    const auto [above, equal] = kernels::Compare(columns_[block], score);
    rank += static_cast<double>(above) + static_cast<double>(equal) / 2;
  }
  return rank;
}

Scorer::Scorer(const Scene& scene, const Draft& draft)
    : scene_(scene),
      draft_(draft),
      head_(scene.model.HeadFor(draft.KnowledgeIn(scene.text))) {}

Scores Scorer::ScoreAll(const std::vector<Profile>* profiles) {
  std::optional<Scores> scores;
  if (scene_.settings.extended()) {
    std::vector<float> extra;
    // This thread takes the evidence, which cannot be shared, and then helps.
    tbb::task_group scanning;
    scanning.run([&] { scores = Scan(profiles); });
    scanning.run_and_wait([&] {
      rows_.emplace(scene_, draft_, head_);
      extra = rows_->ScoreCandidates(rows_->head().sparse());
    });
    for (size_t slot = 0; slot < extra.size(); ++slot) {
      scores->Add(rows_->evidence().candidates()[slot], extra[slot]);
    }
  } else {
    scores = ScoreByLinks();
  }
  for (const PaperIndex paper : draft_.references) scores->Add(paper, kAbsent);
  if (draft_.self != Draft::kNoPaper) scores->Add(draft_.self, kAbsent);
  scores->Finish();
  return *std::move(scores);
}

Scores Scorer::ScoreByLinks() const {
  const PaperFeatures& features = scene_.features;
  const CiterTerms terms(draft_.topics);
  const std::vector<float> weights =
      terms.Weights(scene_.model.heads[head_].beta);
  return {features.offsets.blocks(), [&](size_t block, Column& scores) {
            kernels::Score({FeatureTable(features.links.block(block),
                                         features.topics.exact(), block),
                            terms.features},
                           weights, features.offsets.block(block)[0], scores);
          }};
}

Scores Scorer::Scan(const std::vector<Profile>* profiles) const {
  const PaperFeatures& features = scene_.features;
  const HeadFeatures head(Knowledge::OfHead(head_), scene_.settings);
  const std::vector<double>& beta = scene_.model.heads[head_].beta;
  const PartialScore part(head.dense(), beta, draft_.today);
  Columns own(1);
  if (profiles != nullptr)
    ScoreProfiles(part, *profiles, features.offsets, own);
  const Columns& dense =
      profiles != nullptr ? own : scene_.dense.Of(head_, part, features);

  const CiterTerms terms = head.Terms({}, draft_.topics);
  const std::vector<float> factors = terms.Weights(beta);
  Proportions shares;
  Proportions weights;
  for (size_t t = 0; t < terms.size(); ++t) {
    const auto topic =
        static_cast<uint32_t>(terms.features[t] - ExtendedFeatureList().size());
    shares.push_back({topic, terms.scales[t]});
    weights.push_back({topic, factors[t]});
  }
  std::optional<PartialScore> bend;
  if (head.match_squared())
    bend = PartialScore({*head.match_squared()}, beta, draft_.today);
  return {
      dense.blocks(), [&](size_t block, Column& scores) {
        features.topics.Score(block, weights, dense.block(block)[0], scores);
        if (!bend) return;
        Column match{};
        features.topics.Score(block, shares, match, match);
        bend->Add(Workbench::OfThisThread(), {.match = &match}, scores, scores);
      }};
}

}  // namespace citecast
