#include "core/ranking/calibration.h"

#include <cmath>
#include <vector>

#include "gtest/gtest.h"

namespace citecast {
namespace {

// Paper 0 has a chance of a half, and papers 1 to 4 an eighth each.
Scores Skewed() {
  const auto score = [](size_t /*block*/, Column& scores) {
    scores.fill(kAbsent);
    scores[0] = std::log(4.0F);
    for (size_t paper = 1; paper <= 4; ++paper) scores[paper] = 0;
  };
  Scores scores(1, score);
  scores.Finish();
  return scores;
}

TEST(CalibrationTest, IsEmptyAtFirst) {
  EXPECT_TRUE(Calibration().Deciles().empty());
}

TEST(CalibrationTest, DividesObservedByPredictedFromTheLeastLikelyUp) {
  Calibration calibration;
  calibration.Add(Skewed(), {0, 1});
  calibration.Add(Skewed(), {2, 3});
  // Each half of the mass predicts two citations.
  const std::vector<double> deciles = calibration.Deciles();
  ASSERT_EQ(deciles.size(), 10);
  for (size_t part = 0; part < deciles.size(); ++part)
    EXPECT_NEAR(deciles[part], part < 5 ? 1.5 : 0.5, 1e-4) << part;
}

}  // namespace
}  // namespace citecast
