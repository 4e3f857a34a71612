#include "core/learning/row_features.h"

#include "core/kernels/kernels.h"

namespace citecast {

RowFeatures::RowFeatures(const Scene& scene, const Draft& draft, size_t head)
    : scene_(scene),
      head_(Knowledge::OfHead(head), scene.settings),
      terms_(head_.Terms(head_.all(), draft.topics)),
      weights_(terms_.Weights(scene.model.heads[head].beta)),
      evidence_(scene.library, scene.text, draft),
      shared_(kExtendedColumns),
      signals_(head_.all().size() > head_.dense().size() ? kSignals : 0),
      fixed_(head_.all().empty() ? 0 : head_.all().back() + 1),
      topics_(terms_.size() - terms_.fixed),
      table_(ExtendedFeatureList().size() + scene.library.topics) {
  head_.Gather(evidence_);
  for (size_t t = 0; t < terms_.size(); ++t) {
    const uint32_t f = terms_.features[t];
    table_[f] = t < terms_.fixed ? &fixed_[f] : &topics_[t - terms_.fixed];
  }
}

absl::Span<const Column* const> RowFeatures::Compute(
    absl::Span<const PaperIndex> papers, Rewind rewind) {
  for (size_t row = 0; row < papers.size(); ++row) {
    const Column* from =
        scene_.features.shared.block(papers[row] / kBlockRows).data();
    for (size_t c = 0; c < kExtendedColumns; ++c)
      shared_[c][row] = from[c][papers[row] % kBlockRows];
    rewind(papers[row], absl::MakeSpan(shared_), row);
  }
  if (!signals_.empty()) evidence_.Read(papers, absl::MakeSpan(signals_));

  for (size_t t = 0; t < topics_.size(); ++t) {
    scene_.features.topics.Read(
        papers,
        terms_.features[terms_.fixed + t] - ExtendedFeatureList().size(),
        topics_[t]);
  }
  ComputeFeatures(terms_, table_, shared_, signals_, evidence_.draft.today,
                  absl::MakeSpan(fixed_));
  return table_;
}

std::vector<float> RowFeatures::Score(absl::Span<const PaperIndex> papers,
                                      Rewind rewind) {
  std::vector<float> scores;
  scores.reserve(papers.size());
  const Column zeros{};
  Column block;
  for (size_t start = 0; start < papers.size(); start += kBlockRows) {
    const absl::Span<const PaperIndex> some = papers.subspan(start, kBlockRows);
    kernels::Score({Compute(some, rewind), terms_.features}, weights_, zeros,
                   block);
    scores.insert(scores.end(), block.begin(), block.begin() + some.size());
  }
  return scores;
}

}  // namespace citecast
