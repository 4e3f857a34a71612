#include "core/topics/topic_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/top.h"

namespace citecast {
namespace {

// A topic with c words weighs (c + a)^2 / (c + a + s) in the next round. Like
// the exp(digamma) of variational Bayes, that starves the weak ones.
constexpr float kAlpha = 0.6F;
constexpr float kStarving = 3;
constexpr int kFoldInRounds = 6;

}  // namespace

Bag TopicModel::BagOf(absl::Span<const Term> text) const {
  std::vector<uint32_t> known;
  known.reserve(text.size());
  for (const Term term : text) {
    if (term < rows.size() && rows[term] != kNoRow) known.push_back(rows[term]);
  }
  std::sort(known.begin(), known.end());
  Bag bag;
  bag.rows.reserve(known.size());
  bag.counts.reserve(known.size());
  for (const uint32_t row : known) {
    if (bag.rows.empty() || bag.rows.back() != row) {
      bag.rows.push_back(row);
      bag.counts.push_back(0);
    }
    ++bag.counts.back();
  }
  return bag;
}

void TopicModel::Infer(const Bag& bag, int rounds, Mixture& mixture) const {
  mixture.counts.resize(width(), 1);
  mixture.weights.resize(width());
  mixture.ratios.resize(bag.rows.size());
  for (int round = 0; round < rounds; ++round) {
    for (size_t k = 0; k < topics; ++k) {
      const float c = mixture.counts[k] + kAlpha;
      mixture.weights[k] = c * c / (c + kStarving);
    }
    kernels::Attribute(RowsOf(bag), mixture.weights,
                       absl::MakeSpan(mixture.ratios),
                       absl::MakeSpan(mixture.counts));
  }
}

Proportions TopicModel::FoldIn(absl::Span<const Term> text) const {
  const Bag bag = BagOf(text);
  if (bag.rows.empty()) return {};
  Mixture mixture;
  Infer(bag, kFoldInRounds, mixture);
  // Products of square roots compare two mixtures far better than products of
  // shares, which see little but the largest topic.
  for (float& count : mixture.counts) count = std::sqrt(count);
  return Sparse(absl::MakeSpan(mixture.counts).first(topics));
}

std::vector<std::vector<Term>> TopicModel::TopTerms(size_t count) const {
  // Frequent in the topic, and less so in the others.
  std::vector tops(topics, Top<Term>(count));
  for (size_t row = 0; row < terms.size(); ++row) {
    const float* chance = &chances[row * width()];
    const float spread =
        std::sqrt(std::sqrt(std::reduce(chance, chance + topics)));
    for (size_t k = 0; k < topics; ++k)
      tops[k].Offer(chance[k] / spread, terms[row]);
  }
  std::vector<std::vector<Term>> best;
  best.reserve(topics);
  for (Top<Term>& top : tops) best.push_back(top.Take());
  return best;
}

}  // namespace citecast
