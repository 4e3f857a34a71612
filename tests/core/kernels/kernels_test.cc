#include "core/kernels/kernels.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/kernels/heaviest.h"
#include "gtest/gtest.h"
#include "hwy/targets.h"

namespace citecast::kernels {
namespace {

constexpr float kMinusInfinity = -std::numeric_limits<float>::infinity();

// The projection onto the simplex, by sorting.
std::vector<double> Projected(std::vector<double> row) {
  std::vector<double> falling = row;
  std::sort(falling.begin(), falling.end(), std::greater<>());
  double sum = 0;
  double level = kMinusInfinity;
  for (size_t i = 0; i < falling.size(); ++i) {
    sum += falling[i];
    level = std::max(level, (sum - 1) / static_cast<double>(i + 1));
  }
  for (double& value : row) value = std::max(value - level, 0.0);
  return row;
}

std::vector<double> Row(const std::vector<Column>& block, size_t row) {
  std::vector<double> values(block.size());
  for (size_t k = 0; k < block.size(); ++k) values[k] = block[k][row];
  return values;
}

// Runs each test on every instruction set that this processor has.
class KernelsTest : public ::testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(GetParam());
    for (const Column& column : columns_) table_.push_back(&column);
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  std::vector<Column> Random(size_t count, float low, float high) {
    std::uniform_real_distribution<float> uniform(low, high);
    std::vector<Column> columns(count);
    for (Column& column : columns) {
      for (float& value : column) value = uniform(random_);
    }
    return columns;
  }

  // Every count of columns up to 7 meets each remainder of the unrolling.
  Selection First(size_t count) const {
    return {table_, {picks_.data(), count}};
  }

  std::mt19937 random_{7};
  const std::vector<Column> columns_ = Random(9, -2, 2);
  std::vector<const Column*> table_;
  const std::vector<uint32_t> picks_ = {0, 2, 3, 5, 6, 7, 8};
  const std::vector<float> numbers_ = {0.5, -1, 2, 0.25, -3, 1, 0.75};
  const Column mass_ = Random(1, 0, 1)[0];
};

TEST_P(KernelsTest, AddsExpectedCitations) {
  Column more = mass_;
  more[0] = 0;
  std::vector<Column> before = Random(3, 0, 300);
  std::fill_n(before[0].begin(), 50, 0);
  std::fill_n(before[2].begin(), 50, kMinusInfinity);
  std::vector<Column> after = before;
  Column growth;
  AddExpected(more, 0.75, 2, after[0], after[1], growth);
  AddDecayed(more, 280, 30, after[2]);
  EXPECT_EQ(Row(after, 0), Row(before, 0));
  for (size_t row = 1; row < kBlockRows; ++row) {
    const double total = before[0][row];
    const bool counts = total > 0 || more[row] >= 0.5;
    EXPECT_NEAR(growth[row], 1 + more[row] / (1 + total), 1e-6);
    EXPECT_NEAR(after[0][row], counts ? total + more[row] : 0, 1e-4);
    EXPECT_NEAR(after[1][row], 0.75 * before[1][row] + 2 * more[row], 1e-4);
    const double faded = std::exp((before[2][row] - 280.0) / 30);
    EXPECT_NEAR(after[2][row], 280 + 30 * std::log(more[row] + faded), 1e-3);
  }
}

TEST_P(KernelsTest, DispatchesToTheTarget) {
  EXPECT_STREQ(TargetName(), hwy::TargetName(GetParam()));
}

TEST_P(KernelsTest, ScoreIsTheWeightedSum) {
  Column offsets = mass_;
  offsets[100] = kMinusInfinity;
  Column scores;
  const Selection x = First(7);
  const float top = Score(x, numbers_, offsets, scores);
  EXPECT_EQ(top, *std::max_element(scores.begin(), scores.end()));
  EXPECT_EQ(scores[100], kMinusInfinity);
  for (size_t row = 0; row < kBlockRows; ++row) {
    double expected = offsets[row];
    for (size_t f = 0; f < x.size(); ++f) expected += numbers_[f] * x[f][row];
    if (row != 100) {
      EXPECT_NEAR(scores[row], expected, 1e-5);
    }
  }
}

TEST_P(KernelsTest, ScoreSharesIsTheWeightedSum) {
  std::vector<ShareColumn> shares(numbers_.size());
  std::vector<const ShareColumn*> x;
  for (ShareColumn& column : shares) {
    for (uint16_t& share : column) share = random_();
    column[0] = UINT16_MAX;
    x.push_back(&column);
  }
  for (size_t count = 0; count <= x.size(); ++count) {
    Column scores = mass_;
    scores[100] = kMinusInfinity;
    ScoreShares({x.data(), count}, {numbers_.data(), count}, scores, scores);
    EXPECT_EQ(scores[100], kMinusInfinity);
    for (size_t row = 0; row < kBlockRows; ++row) {
      if (row == 100) continue;
      double expected = mass_[row];
      for (size_t f = 0; f < count; ++f)
        expected += numbers_[f] * static_cast<float>(shares[f][row]);
      ASSERT_NEAR(scores[row], expected, 0.06) << count << " " << row;
    }
  }
}

TEST_P(KernelsTest, ExponentiateIsAccurateAndCutsOff) {
  Column values = Random(1, -55, 12)[0];
  values[0] = kMinusInfinity;
  values[1] = -1e30F;
  values[2] = -59;
  const Column before = values;
  const float sum = Exponentiate(2, values);
  double expected_sum = 0;
  for (size_t row = 0; row < kBlockRows; ++row) {
    const double expected = row < 3 ? 0 : std::exp(before[row] - 2.0);
    EXPECT_NEAR(values[row], expected, 8e-6 * expected) << before[row];
    expected_sum += expected;
  }
  EXPECT_NEAR(sum, expected_sum, 2e-6 * expected_sum);
}

TEST_P(KernelsTest, CentredMomentsMatchPlainSums) {
  for (size_t count = 1; count <= picks_.size(); ++count) {
    const Selection x = First(count);
    std::vector<float> sums(count);
    std::vector<float> products(count * count);
    std::vector<Column> scratch(count);
    CentredSums(x, numbers_, mass_, absl::MakeSpan(sums));
    CentredProducts(x, numbers_, mass_, absl::MakeSpan(scratch),
                    absl::MakeSpan(products));
    for (size_t f = 0; f < count; ++f) {
      for (size_t g = 0; g <= f; ++g) {
        double sum = 0;
        double product = 0;
        for (size_t row = 0; row < kBlockRows; ++row) {
          const double term = mass_[row] * (x[f][row] - numbers_[f]);
          sum += term;
          product += term * (x[g][row] - numbers_[g]);
        }
        EXPECT_NEAR(sums[f], sum, 2e-3);
        EXPECT_NEAR(products[f * count + g], product, 5e-3);
      }
    }
  }
}

TEST_P(KernelsTest, AddScaledTouchesThePickedColumnsOnly) {
  std::vector<Column> table = columns_;
  AddScaled(mass_, picks_, numbers_, absl::MakeSpan(table));
  for (size_t row = 0; row < kBlockRows; ++row) {
    std::vector<double> expected = Row(columns_, row);
    for (size_t f = 0; f < picks_.size(); ++f) {
      expected[picks_[f]] += numbers_[f] * mass_[row];
    }
    for (size_t k = 0; k < table.size(); ++k) {
      EXPECT_NEAR(table[k][row], expected[k], 1e-6);
    }
  }
}

TEST_P(KernelsTest, CompareCountsTies) {
  Column scores;
  for (size_t row = 0; row < kBlockRows; ++row) {
    scores[row] = static_cast<float>(row % 4);
  }
  const Standing standing = Compare(scores, 1);
  EXPECT_EQ(standing.above, kBlockRows / 2);
  EXPECT_EQ(standing.equal, kBlockRows / 4);
}

TEST_P(KernelsTest, ProjectionMatchesSorting) {
  for (const size_t topics : {1, 2, 50}) {
    for (const float range : {0.0F, 0.05F, 1.0F, 1e9F}) {
      const std::vector<Column> before = Random(topics, -range, range);
      std::vector<Column> block = before;
      ProjectOntoSimplex(absl::MakeSpan(block));
      for (size_t row = 0; row < kBlockRows; ++row) {
        const std::vector<double> expected = Projected(Row(before, row));
        for (size_t k = 0; k < topics; ++k) {
          ASSERT_NEAR(block[k][row], expected[k], 1e-6) << range;
        }
      }
    }
  }
}

TEST_P(KernelsTest, DescendTakesAProjectedStepWithMomentum) {
  constexpr size_t kTopics = 5;
  constexpr float kStiffness = 3;
  const std::vector<Column> anchor = Random(kTopics, 0, 0.4);
  const std::vector<Column> slope = Random(kTopics, -1, 1);
  const std::vector<Column> old_point = Random(kTopics, 0, 0.4);
  const std::vector<Column> old_ahead = Random(kTopics, 0, 0.4);
  const Column curvature = Random(1, 0, 20)[0];
  std::vector<Column> gradient = slope;
  std::vector<Column> point = old_point;
  std::vector<Column> ahead = old_ahead;
  const float residual =
      Descend({anchor, kStiffness, curvature, absl::MakeSpan(gradient),
               absl::MakeSpan(point), absl::MakeSpan(ahead)});

  double largest = 0;
  for (size_t row = 0; row < kBlockRows; ++row) {
    const double bound = kStiffness + curvature[row];
    std::vector<double> next = Row(old_ahead, row);
    for (size_t k = 0; k < kTopics; ++k) {
      next[k] -=
          (slope[k][row] + kStiffness * (next[k] - anchor[k][row])) / bound;
    }
    next = Projected(next);
    double agreement = 0;
    for (size_t k = 0; k < kTopics; ++k) {
      const double move = next[k] - old_ahead[k][row];
      agreement += move * (next[k] - old_point[k][row]);
      largest = std::max(largest, std::abs(move) * bound);
    }
    const double root = std::sqrt(bound / kStiffness);
    const double momentum = agreement > 0 ? (root - 1) / (root + 1) : 0;
    for (size_t k = 0; k < kTopics; ++k) {
      ASSERT_NEAR(point[k][row], next[k], 1e-5);
      ASSERT_NEAR(ahead[k][row],
                  next[k] + momentum * (next[k] - old_point[k][row]), 1e-5);
    }
  }
  EXPECT_NEAR(residual, largest, 1e-4);
}

TEST_P(KernelsTest, WordsAreAttributedByChanceTimesWeight) {
  constexpr size_t kWidth = 3 * kTopicLanes;
  const Column table = Random(1, 0.01, 1)[0];
  const absl::Span<const float> weights(mass_.data(), kWidth);
  const std::vector<float> repeats = {1, 3, 2, 1, 12, 1, 5};
  for (size_t size = 0; size <= repeats.size(); ++size) {
    const WordRows words{
        table.data(), {picks_.data(), size}, {repeats.data(), size}};
    std::vector<float> ratios(size);
    std::vector<float> counts(kWidth, -1);
    Attribute(words, weights, absl::MakeSpan(ratios), absl::MakeSpan(counts));
    std::vector<float> sums(table.size(), 1);
    AddAttributed(words, weights, ratios, sums.data());

    std::vector<double> expected_counts(kWidth);
    std::vector<double> expected_sums(table.size(), 1);
    for (size_t w = 0; w < size; ++w) {
      const size_t start = picks_[w] * kWidth;
      double total = 0;
      for (size_t k = 0; k < kWidth; ++k)
        total += table[start + k] * weights[k];
      EXPECT_NEAR(ratios[w], repeats[w] / total, 1e-5);
      for (size_t k = 0; k < kWidth; ++k) {
        const double share = repeats[w] * table[start + k] * weights[k] / total;
        expected_counts[k] += share;
        expected_sums[start + k] += share;
      }
    }
    for (size_t k = 0; k < kWidth; ++k)
      ASSERT_NEAR(counts[k], expected_counts[k], 1e-5);
    for (size_t i = 0; i < sums.size(); ++i)
      ASSERT_NEAR(sums[i], expected_sums[i], 1e-5);
  }
}

TEST_P(KernelsTest, TransformsByEachCurve) {
  Column in = Random(1, -30, 30)[0];
  in[0] = 3;
  in[1] = 1e6;
  in[2] = -1e6;
  const auto check = [&](Curve curve, double (*plain)(double)) {
    Column out;
    Transform(curve, in, 3, 2, out);
    for (size_t row = 0; row < kBlockRows; ++row) {
      const double expected = plain((in[row] - 3.0) * 2);
      const double slack = curve == Curve::kDecay ? 0 : 1e-6;
      ASSERT_NEAR(out[row], expected, slack + 1e-5 * std::abs(expected))
          << static_cast<int>(curve) << " of " << in[row];
    }
  };
  check(Curve::kLine, [](double v) { return v; });
  in[3] = kMinusInfinity;  // The decayed count of a paper never cited.
  check(Curve::kStep, [](double v) { return v > 0 ? 1.0 : 0.0; });
  check(Curve::kLog1p, [](double v) { return std::log1p(std::max(v, 0.0)); });
  check(Curve::kDecay,
        [](double v) { return std::exp(std::clamp(v, -16.0, 0.0)); });
  check(Curve::kSoftplus,
        [](double v) { return std::log1p(std::exp(std::min(v, 40.0))); });
}

// A paper without evidence must score the same with its sparse features.
TEST_P(KernelsTest, TransformsZeroToExactlyZero) {
  for (const Curve curve : {Curve::kLine, Curve::kStep, Curve::kLog1p}) {
    Column out = mass_;
    Transform(curve, Column{}, 0, 300, out);
    EXPECT_EQ(out, Column{});
  }
}

TEST_P(KernelsTest, Multiplies) {
  Column out;
  Multiply(columns_[0], columns_[1], out);
  for (size_t row = 0; row < kBlockRows; ++row)
    ASSERT_EQ(out[row], columns_[0][row] * columns_[1][row]);
}

TEST_P(KernelsTest, WeighsThoseAboveAndHalfOfTheTies) {
  Column scores = columns_[0];
  for (float& score : scores) score = std::round(score);
  scores[5] = kMinusInfinity;
  for (const float bar : {-3.0F, 0.0F, 0.5F, 2.0F, 3.0F}) {
    double expected = 0;
    for (size_t row = 0; row < kBlockRows; ++row) {
      if (scores[row] > bar) expected += mass_[row];
      if (scores[row] == bar) expected += mass_[row] / 2;
    }
    EXPECT_NEAR(WeighAbove(scores, mass_, bar), expected, 1e-3);
  }
}

TEST_P(KernelsTest, KeepsTheHeaviestAndOfEqualsTheHighest) {
  std::mt19937 random(3);
  for (const size_t size : {0, 1, 2, 39, 40, 41, 3000}) {
    std::vector<std::pair<uint32_t, float>> items(size);
    for (auto& item : items)
      item = {random(), static_cast<float>(random() % 200) / 7};
    auto expected = items;
    std::ranges::sort(expected, std::greater<>(), [](const auto& item) {
      return std::pair(item.second, item.first);
    });
    expected.resize(std::min<size_t>(size, 40));
    KeepHeaviest(40, items);
    EXPECT_EQ(items, expected);
  }
}

INSTANTIATE_TEST_SUITE_P(
    EveryTarget, KernelsTest,
    ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
    [](const auto& target) {
      return std::string(hwy::TargetName(target.param));
    });

}  // namespace
}  // namespace citecast::kernels
