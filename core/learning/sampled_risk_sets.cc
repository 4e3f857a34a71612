#include "core/learning/sampled_risk_sets.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/features/extended_features.h"
#include "core/kernels/kernels.h"

namespace citecast {
namespace {

// Enough to share among threads; each part costs a sum over all observations.
constexpr size_t kMaxParts = 16;

absl::flat_hash_map<PaperIndex, PaperIndex> Places(
    absl::Span<const PaperIndex> papers) {
  absl::flat_hash_map<PaperIndex, PaperIndex> places(papers.size());
  for (PaperIndex i = 0; i < papers.size(); ++i) places[papers[i]] = i;
  return places;
}

// Risk sets by paper, in which all but the topics is folded into the offsets.
class ScoredRiskSets final : public RiskSets {
 public:
  // `scores` has a column for each observation.
  ScoredRiskSets(std::vector<Observation> observations, Columns scores)
      : RiskSets(std::move(observations)), scores_(std::move(scores)) {}

  size_t fixed_features() const override {
    return ExtendedFeatureList().size();
  }
  size_t blocks() const override { return scores_.blocks(); }
  void Walk(size_t block, const Columns& topics, size_t first,
            absl::FunctionRef<void(const View&)> visit) const override {
    std::vector<const Column*> table = FeatureTable({}, topics, block);
    table.insert(table.begin(), fixed_features(), nullptr);
    for (size_t i = first; i < observations().size(); ++i) {
      visit(ViewOfBlock(i, block, table, scores_.block(block)[i]));
    }
  }

 private:
  const Columns scores_;
};

}  // namespace

SampledRiskSets::SampledRiskSets(std::vector<Observation> observations,
                                 std::vector<Sample> samples,
                                 std::vector<Columns> offsets, size_t topics)
    : DivisibleRiskSets(std::move(observations)),
      samples_(std::make_shared<std::vector<Sample>>(std::move(samples))),
      offsets_(std::move(offsets)),
      topics_(std::make_shared<Columns>(topics)) {}

SampledRiskSets SampledRiskSets::Moving(absl::Span<const PaperIndex> papers,
                                        const TopicTable& topics) && {
  const auto places = Places(papers);
  for (Sample& sample : *samples_) {
    for (PaperIndex& paper : sample.papers) {
      const auto place = places.find(paper);
      paper = place == places.end() ? kFixed : place->second;
    }
  }
  SampledRiskSets moving(Renumbered(papers), std::move(*samples_),
                         std::move(offsets_), 0);
  moving.topics_ = std::make_shared<Columns>(topics.Gather(papers));
  return moving;
}

size_t SampledRiskSets::fixed_features() const {
  return ExtendedFeatureList().size();
}

size_t SampledRiskSets::blocks() const {
  return std::min(kMaxParts, (observations().size() + 3) / 4);
}

void SampledRiskSets::Walk(size_t block, const Columns& topics, size_t first,
                           absl::FunctionRef<void(const View&)> visit) const {
  std::vector<const Column*> table(fixed_features() + topics_->width());
  std::vector<Column> moved;
  std::vector<PaperIndex> cited;
  for (size_t i = first + block; i < observations().size(); i += blocks()) {
    const CiterTerms& terms = observations()[i].terms;
    const Sample& sample = (*samples_)[i];
    cited.resize(observations()[i].cited.size());
    std::iota(cited.begin(), cited.end(), 0);
    const bool have_moved = &topics != topics_.get() && topics.width() > 0;
    if (have_moved) moved.resize(terms.size());
    for (size_t part = 0; part < sample.columns.blocks(); ++part) {
      const auto papers =
          absl::MakeSpan(sample.papers).subspan(part * kBlockRows, kBlockRows);
      for (size_t t = 0; t < terms.size(); ++t) {
        table[terms.features[t]] = &sample.columns.block(part)[t];
        if (!have_moved || t < terms.fixed) continue;
        moved[t] = sample.columns.block(part)[t];
        const size_t topic = terms.features[t] - fixed_features();
        for (size_t row = 0; row < papers.size(); ++row) {
          if (papers[row] != kFixed)
            moved[t][row] = topics.at(papers[row], topic);
        }
        table[terms.features[t]] = &moved[t];
      }
      visit({i, table, offsets_[i].block(part)[0], InBlock(cited, part),
             part * kBlockRows});
    }
  }
}

std::vector<PaperIndex> SampledRiskSets::Papers() const {
  std::vector<PaperIndex> papers;
  for (const Sample& sample : *samples_) {
    papers.insert(papers.end(), sample.papers.begin(), sample.papers.end());
  }
  std::erase(papers, kFixed);
  SortUnique(papers);
  return papers;
}

std::unique_ptr<RiskSets> SampledRiskSets::Only(
    absl::Span<const PaperIndex> papers, absl::Span<const double> beta) const {
  const auto places = Places(papers);
  std::vector<Observation> renumbered = Renumbered(papers);
  Columns scores(renumbered.size(), papers.size(), kAbsent);
  ParallelFor(renumbered.size(), 4, [&](size_t i) {
    CiterTerms& terms = renumbered[i].terms;
    const Sample& sample = (*samples_)[i];
    std::vector<float> weights(terms.fixed);
    terms.Weigh(beta, absl::MakeSpan(weights));
    std::vector<uint32_t> picks(terms.fixed);
    std::iota(picks.begin(), picks.end(), 0);
    Column fixed;
    for (size_t row = 0; row < sample.papers.size(); ++row) {
      if (const size_t part = row / kBlockRows; row % kBlockRows == 0) {
        kernels::Score({FeatureTable(sample.columns.block(part), {}, 0), picks},
                       weights, offsets_[i].block(part)[0], fixed);
      }
      const auto place = places.find(sample.papers[row]);
      if (place != places.end())
        scores.at(place->second, i) = fixed[row % kBlockRows];
    }
    terms.DropFixed();
  });
  return std::make_unique<ScoredRiskSets>(std::move(renumbered),
                                          std::move(scores));
}

std::unique_ptr<RiskSets> SampledRiskSets::Without(
    absl::Span<const PaperIndex> papers) const {
  const auto places = Places(papers);
  auto rest = std::make_unique<SampledRiskSets>(*this);
  for (size_t i = 0; i < samples_->size(); ++i) {
    const std::vector<PaperIndex>& rows = (*samples_)[i].papers;
    for (size_t row = 0; row < rows.size(); ++row) {
      if (places.contains(rows[row])) rest->offsets_[i].at(row, 0) = kAbsent;
    }
  }
  return rest;
}

}  // namespace citecast
