#include "core/topics/lda.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "Eigen/Core"
#include "core/base/parallel.h"

namespace citecast {
namespace {

constexpr size_t kMaxRows = 30'000;  // Of terms, and of cited papers.
constexpr size_t kMaxPasses = 40;
constexpr size_t kBatchTexts = 1024;
constexpr int kRoundsPerReading = 4;
// The share of the counts that a batch replaces, until the last pass.
constexpr float kRate = 0.7F;
// The Dirichlet prior on a topic's words, for each word.
constexpr float kEta = 0.1F;
// How many words a reference counts for.
constexpr float kReferenceWeight = 12;

using Field = absl::Span<const uint32_t> TrainingText::*;

// A model without chances, of the terms or the references that recur but are
// not in most texts; the commonest if there are too many.
TopicModel ChooseRows(absl::Span<const TrainingText> texts, Field field) {
  std::vector<uint32_t> texts_with;
  std::vector<size_t> last_seen;
  for (size_t i = 0; i < texts.size(); ++i) {
    for (const Term term : texts[i].*field) {
      if (term >= texts_with.size()) {
        texts_with.resize(term + 1);
        last_seen.resize(term + 1, texts.size());
      }
      if (std::exchange(last_seen[term], i) != i) ++texts_with[term];
    }
  }
  const size_t least = texts.size() < 1000 ? 2 : texts.size() < 5000 ? 3 : 5;
  const size_t most = std::max<size_t>(texts.size() / 2, 50);
  TopicModel model;
  std::vector<Term>& terms = model.terms;
  for (Term term = 0; term < texts_with.size(); ++term) {
    if (texts_with[term] >= least && texts_with[term] <= most)
      terms.push_back(term);
  }
  std::stable_sort(terms.begin(), terms.end(), [&](Term a, Term b) {
    return texts_with[a] > texts_with[b];
  });
  terms.resize(std::min(terms.size(), kMaxRows));
  model.rows.assign(texts_with.size(), TopicModel::kNoRow);
  for (uint32_t row = 0; row < terms.size(); ++row)
    model.rows[terms[row]] = row;
  return model;
}

// While it runs, the model's table has the cited papers' rows after the terms'.
class Fit {
 public:
  Fit(absl::Span<const TrainingText> texts, TopicModel model)
      : texts_(texts),
        model_(std::move(model)),
        bags_(texts.size()),
        mixtures_(texts.size()),
        order_(texts.size()) {
    const TopicModel cited = ChooseRows(texts, &TrainingText::references);
    counts_.setZero(static_cast<Eigen::Index>(model_.width()),
                    std::ssize(model_.terms) + std::ssize(cited.terms));
    model_.chances.resize(counts_.size());
    ParallelFor(texts.size(), 256, [&](size_t i) {
      bags_[i] = model_.BagOf(texts[i].terms);
      for (const uint32_t row : cited.BagOf(texts[i].references).rows) {
        bags_[i].rows.push_back(model_.terms.size() + row);
        bags_[i].counts.push_back(kReferenceWeight);
      }
    });
    std::iota(order_.begin(), order_.end(), 0);
  }

  void StartAtRandom() {
    for (const Bag& bag : bags_) {
      for (size_t w = 0; w < bag.rows.size(); ++w) {
        counts_(RandomBelow(model_.topics), bag.rows[w]) += bag.counts[w];
      }
    }
    UpdateChances();
  }

  void StartFrom(const TopicModel& previous) {
    double words = 0;
    for (const TrainingText& text : texts_)
      words += static_cast<double>(text.terms.size());
    const auto per_topic =
        static_cast<float>(words / static_cast<double>(model_.topics));
    for (size_t row = 0; row < previous.terms.size(); ++row) {
      const Term term = previous.terms[row];
      if (term >= model_.rows.size() || model_.rows[term] == TopicModel::kNoRow)
        continue;
      counts_.col(model_.rows[term]) =
          per_topic *
          Eigen::ArrayXf::Map(&previous.chances[row * model_.width()],
                              counts_.rows());
    }
    UpdateChances();
    // A model keeps no rows for cited papers. Left to the first batch, they
    // would settle on its noise and drag the topics after them.
    Learn(order_, 1);
  }

  // `rate` is how much of the counts each batch replaces.
  void Pass(float rate) {
    for (size_t i = order_.size(); i > 1; --i)
      std::swap(order_[i - 1], order_[RandomBelow(i)]);
    const size_t batches = (order_.size() + kBatchTexts - 1) / kBatchTexts;
    rate = std::max(rate, 1 / static_cast<float>(batches));
    for (size_t b = 0; b < batches; ++b) {
      const size_t begin = b * order_.size() / batches;
      Learn(absl::MakeSpan(order_).subspan(
                begin, (b + 1) * order_.size() / batches - begin),
            rate);
    }
  }

  TopicModel Take() {
    counts_.conservativeResize(Eigen::NoChange, std::ssize(model_.terms));
    model_.chances = std::vector<float>(counts_.size());
    UpdateChances();
    return std::move(model_);
  }

 private:
  void Learn(absl::Span<const size_t> batch, float rate) {
    const float scale = rate * static_cast<float>(order_.size()) /
                        static_cast<float>(batch.size());
    std::vector<std::vector<float>> ratios(batch.size());
    ParallelFor(batch.size(), 32, [&](size_t i) {
      TopicModel::Mixture& mixture = mixtures_[batch[i]];
      Infer(batch[i], mixture);
      ratios[i] = std::exchange(mixture.ratios, {});
      for (float& ratio : ratios[i]) ratio *= scale;
    });
    counts_ *= 1 - rate;
    for (size_t i = 0; i < batch.size(); ++i) {
      kernels::AddAttributed(model_.RowsOf(bags_[batch[i]]),
                             mixtures_[batch[i]].weights, ratios[i],
                             counts_.data());
    }
    UpdateChances();
  }

  void Infer(size_t text, TopicModel::Mixture& mixture) const {
    const Bag& bag = bags_[text];
    if (texts_[text].topics.empty()) {
      model_.Infer(bag, kRoundsPerReading * (mixture.counts.empty() ? 2 : 1),
                   mixture);
      return;
    }
    mixture.weights = Dense(texts_[text].topics, model_.width());
    mixture.counts.resize(model_.width());
    mixture.ratios.resize(bag.rows.size());
    kernels::Attribute(model_.RowsOf(bag), mixture.weights,
                       absl::MakeSpan(mixture.ratios),
                       absl::MakeSpan(mixture.counts));
  }

  void UpdateChances() {
    Eigen::ArrayXf scales = Eigen::ArrayXf::Constant(
        counts_.rows(), kEta * static_cast<float>(counts_.cols()));
    for (Eigen::Index term = 0; term < counts_.cols(); ++term)
      scales += counts_.col(term);
    scales = scales.inverse();
    scales.tail(counts_.rows() - static_cast<Eigen::Index>(model_.topics)) = 0;
    Eigen::Map<Eigen::ArrayXXf> chances(model_.chances.data(), counts_.rows(),
                                        counts_.cols());
    ParallelFor(counts_.cols(), 1024, [&](size_t row) {
      const auto term = static_cast<Eigen::Index>(row);
      // The floor keeps decayed counts from becoming slow subnormal numbers.
      counts_.col(term) = counts_.col(term).max(1e-12F);
      chances.col(term) = (counts_.col(term) + kEta) * scales;
    });
  }

  Eigen::Index RandomBelow(size_t bound) {
    return static_cast<Eigen::Index>(random_() % bound);
  }

  const absl::Span<const TrainingText> texts_;
  TopicModel model_;
  std::vector<Bag> bags_;
  std::vector<TopicModel::Mixture> mixtures_;
  std::vector<size_t> order_;
  Eigen::ArrayXXf counts_;  // Expected words, by topic and row.
  std::mt19937_64 random_;
};

}  // namespace

TopicModel FitTopics(absl::Span<const TrainingText> texts,
                     const TopicModel& previous, const LdaOptions& options) {
  TopicModel model = ChooseRows(texts, &TrainingText::terms);
  if (model.empty()) return {};
  model.topics = options.topics;
  Fit fit(texts, std::move(model));
  if (previous.topics == options.topics) {
    fit.StartFrom(previous);
  } else {
    fit.StartAtRandom();
  }
  const size_t passes =
      std::clamp<size_t>(options.readings / texts.size(), 2, kMaxPasses);
  // Large steps move quickly, and small ones at the end average out their
  // noise.
  for (size_t pass = 1; pass <= passes; ++pass)
    fit.Pass(pass < passes ? kRate : 0);
  return fit.Take();
}

}  // namespace citecast
