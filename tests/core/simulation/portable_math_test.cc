#include "core/simulation/portable_math.h"

#include <cmath>

#include "gtest/gtest.h"

namespace citecast::simulation {
namespace {

TEST(PortableMathTest, AgreesWithTheStandardLibrary) {
  for (int step = -1000; step <= 1000; ++step) {
    const double x = 0.0617 * step;
    EXPECT_NEAR(PortableExp(x) / std::exp(x), 1, 1e-13) << x;
    EXPECT_NEAR(PortableLog(std::exp(x)), x, 1e-13) << x;
  }
}

}  // namespace
}  // namespace citecast::simulation
