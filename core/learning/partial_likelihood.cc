#include "core/learning/partial_likelihood.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/kernels/kernels.h"
#include "core/kernels/mass.h"

namespace citecast {
namespace {

// A few units in the last place of a float score.
constexpr double kRelativeNoise = 2e-7;

}  // namespace

// For each observation, the sums over some blocks of exp(score), and of
// exp(score) times each centred column.
struct PartialLikelihood::Moments {
  template <typename Number>
  void Add(size_t i, const Mass& mass, const Number* more) {
    if (mass.sum == 0) return;
    const auto [mine, theirs] = masses[i].Add(mass);
    for (size_t t = (*starts)[i]; t < (*starts)[i + 1]; ++t)
      sums[t] = sums[t] * mine + *more++ * theirs;
  }

  Moments& operator+=(const Moments& other) {
    for (size_t i = 0; i < masses.size(); ++i)
      Add(i, other.masses[i], other.sums.data() + (*starts)[i]);
    return *this;
  }

  const std::vector<size_t>* starts;
  std::vector<Mass> masses;
  std::vector<double> sums;
};

PartialLikelihood::PartialLikelihood(const RiskSets& risk_sets,
                                     const Columns& topics, size_t first)
    : risk_sets_(risk_sets),
      topics_(topics),
      first_(first),
      starts_(first + 1),
      in_use_(Eigen::VectorXd::Zero(static_cast<Eigen::Index>(dimension()))) {
  const std::vector<Observation>& observations = risk_sets.observations();
  for (size_t i = first; i < observations.size(); ++i) {
    const CiterTerms& terms = observations[i].terms;
    const size_t count = topics.width() == 0 ? terms.fixed : terms.size();
    starts_.push_back(starts_.back() + count);
    for (size_t t = 0; t < count; ++t) in_use_[terms.features[t]] = 1;
    citations_ += observations[i].cited.size();
  }

  // The sums over the cited papers, followed by each risk set's size.
  const size_t terms = starts_.back();
  const Eigen::VectorXd sums =
      ParallelSum(risk_sets.blocks(), [&](size_t block) {
        Eigen::VectorXd part = Eigen::VectorXd::Zero(
            static_cast<Eigen::Index>(terms + observations.size()));
        const absl::Span<double> cells(part.data(), part.size());
        Walk(block, [&](const RiskSets::View& view) {
          const size_t i = view.observation;
          const kernels::Selection x = Terms(view);
          for (const PaperIndex paper : view.cited) {
            for (size_t t = 0; t < x.size(); ++t) {
              cells[starts_[i] + t] += x[t][paper % kBlockRows];
            }
          }
          cells[terms + i] += static_cast<double>(
              kernels::Compare(view.offsets, kAbsent).above);
        });
        return part;
      });
  cited_means_.assign(sums.data(), sums.data() + terms);
  for (size_t i = first; i < observations.size(); ++i) {
    const auto cited = static_cast<double>(observations[i].cited.size());
    for (double& mean : Slice(cited_means_, i)) mean /= cited;
    uniform_value_ -= cited * std::log(sums.data()[terms + i]);
  }
  centres_.assign(cited_means_.begin(), cited_means_.end());
}

PartialLikelihood::Point PartialLikelihood::At(
    const Eigen::VectorXd& beta) const {
  const std::vector<Observation>& observations = risk_sets_.observations();
  const std::vector<float> weights = Weights(beta);
  const Moments moments = ParallelSum(risk_sets_.blocks(), [&](size_t block) {
    Moments part{&starts_, std::vector<Mass>(observations.size()),
                 std::vector<double>(weights.size())};
    std::vector<float> sums(dimension());
    Column scores;
    Walk(block, [&](const RiskSets::View& view) {
      const size_t i = view.observation;
      const kernels::Selection x = Terms(view);
      const Mass mass = Mass::Of(
          kernels::Score(x, Slice(weights, i), view.offsets, scores), scores);
      if (mass.sum == 0) return;
      kernels::CentredSums(x, Slice(centres_, i), scores, absl::MakeSpan(sums));
      part.Add(i, mass, sums.data());
    });
    return part;
  });

  Point point{.beta = beta,
              .gradient = Eigen::VectorXd::Zero(beta.size()),
              .log_denominators = std::vector<double>(observations.size()),
              .means = std::vector<float>(weights.size())};
  for (size_t i = first_; i < observations.size(); ++i) {
    const CiterTerms& terms = observations[i].terms;
    const auto cited = static_cast<double>(observations[i].cited.size());
    const double log_denominator = moments.masses[i].Log();
    point.log_denominators[i] = log_denominator;
    point.value -= cited * log_denominator;
    for (size_t t = starts_[i]; t < starts_[i + 1]; ++t) {
      const double mean = centres_[t] + moments.sums[t] / moments.masses[i].sum;
      point.means[t] = static_cast<float>(mean);
      point.value += cited * weights[t] * cited_means_[t];
      point.noise += cited * std::abs(weights[t] * mean) * kRelativeNoise;
      point.gradient[terms.features[t - starts_[i]]] +=
          cited * terms.scales[t - starts_[i]] * (cited_means_[t] - mean);
    }
    point.noise += cited * kRelativeNoise;
  }
  if (has_prior()) {
    const Eigen::VectorXd pull = prior_precision_ * (beta - prior_mean_);
    point.value -= pull.dot(beta - prior_mean_) / 2;
    point.gradient -= pull;
  }
  return point;
}

Eigen::MatrixXd PartialLikelihood::Information(const Point& point) const {
  const std::vector<float> weights = Weights(point.beta);
  const Eigen::Index size = point.beta.size();
  const Eigen::MatrixXd upper =
      ParallelSum(risk_sets_.blocks(), [&](size_t block) {
        Eigen::MatrixXd part = Eigen::MatrixXd::Zero(size, size);
        std::vector<Column> scratch;
        std::vector<float> products(dimension() * dimension());
        Column scores;
        Walk(block, [&](const RiskSets::View& view) {
          const size_t i = view.observation;
          const Observation& observation = risk_sets_.observations()[i];
          const kernels::Selection x = Terms(view);
          if (scratch.size() < x.size()) scratch.resize(x.size());
          const Mass mass = Mass::Of(
              kernels::Score(x, Slice(weights, i), view.offsets, scores),
              scores);
          if (mass.sum == 0) return;
          kernels::CentredProducts(x, Slice(point.means, i), scores,
                                   absl::MakeSpan(scratch),
                                   absl::MakeSpan(products));
          const double expected =
              static_cast<double>(observation.cited.size()) *
              std::exp(mass.shift - point.log_denominators[i]);
          const std::vector<float>& scales = observation.terms.scales;
          for (size_t f = 0; f < x.size(); ++f) {
            const double factor = expected * scales[f];
            double* column = part.col(x.picks[f]).data();
            for (size_t g = 0; g <= f; ++g) {
              column[x.picks[g]] +=
                  factor * scales[g] * products[f * x.size() + g];
            }
          }
        });
        return part;
      });
  Eigen::MatrixXd information = upper.selfadjointView<Eigen::Upper>();
  if (has_prior()) information += prior_precision_;
  return information;
}

kernels::Selection PartialLikelihood::Terms(const RiskSets::View& view) const {
  const size_t i = view.observation;
  return {view.table,
          {risk_sets_.observations()[i].terms.features.data(),
           starts_[i + 1] - starts_[i]}};
}

std::vector<float> PartialLikelihood::Weights(
    const Eigen::VectorXd& beta) const {
  std::vector<float> weights(starts_.back());
  for (size_t i = first_; i < risk_sets_.observations().size(); ++i) {
    risk_sets_.observations()[i].terms.Weigh({beta.data(), dimension()},
                                             Slice(weights, i));
  }
  return weights;
}

void PartialLikelihood::Walk(
    size_t block, absl::FunctionRef<void(const RiskSets::View&)> visit) const {
  risk_sets_.Walk(block, topics_, first_, visit);
}

}  // namespace citecast
