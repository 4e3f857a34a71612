#include "core/ranking/scores.h"

#include <oneapi/tbb/task_group.h>

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/kernels/mass.h"

namespace citecast {
namespace {

// Fewer blocks than this are scored sooner than another thread wakes.
constexpr size_t kBlocksPerThread = 64;

}  // namespace

Scores::Scores(size_t blocks, BlockScorer score)
    : buffer_(TakeScoreBuffer(blocks)),
      columns_(buffer_->data()),
      tops_(blocks) {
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

Scores Scorer::ScoreAll(const Advance* advance) {
  std::optional<Scores> scores;
  if (scene_.settings.extended()) {
    const HeadFeatures head(Knowledge::OfHead(head_), scene_.settings);
    std::vector<float> extra;
    // This thread takes the evidence, which cannot be shared, and then helps.
    tbb::task_group scanning;
    scanning.run([&] { scores = Scan(head, advance); });
    scanning.run_and_wait([&] {
      rows_.emplace(scene_, draft_, head_, head);
      extra = rows_->ScoreCandidates(head.sparse());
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

Scores Scorer::Scan(const HeadFeatures& head, const Advance* advance) const {
  const PaperFeatures& features = scene_.features;
  const std::vector<double>& beta = scene_.model.heads[head_].beta;
  const PartialScore part(head.dense(), beta, draft_.today);
  const Columns* kept =
      advance != nullptr ? nullptr : &scene_.dense.Of(head_, part, features);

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
      features.offsets.blocks(), [&](size_t block, Column& scores) {
        if (advance != nullptr) {
          Workbench& bench = Workbench::OfThisThread();
          bench.LoadBlock(features.profiles, block);
          (*advance)(block, absl::MakeSpan(bench.shared));
          part.Add(bench, {}, features.offsets.block(block)[0], scores);
        }
        features.topics.Score(block, weights,
                              kept != nullptr ? kept->block(block)[0] : scores,
                              scores);
        if (!bend) return;
        Column match{};
        features.topics.Score(block, shares, match, match);
        bend->Add(Workbench::OfThisThread(), {.match = &match}, scores, scores);
      }};
}

}  // namespace citecast
