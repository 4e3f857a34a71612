#include "core/topics/own_topics.h"

#include <random>
#include <vector>

#include "gtest/gtest.h"

namespace citecast {
namespace {

TEST(OwnTopicsTest, GivesBackTheLastSharesSetInAnyOrder) {
  std::mt19937 random(1);
  OwnTopics own;
  std::vector<Proportions> expected(3 * OwnTopics::kPapersPerBlock);
  for (int round = 0; round < 4; ++round) {
    for (size_t paper = 0; paper < expected.size(); ++paper) {
      ASSERT_EQ(own.Of(paper), expected[paper]);
      ASSERT_EQ(own.Has(paper), !expected[paper].empty());
    }
    for (int change = 0; change < 1000; ++change) {
      std::vector<float> weights(random() % 513);
      const size_t rarity = size_t{1} << random() % 10;
      for (float& weight : weights)
        weight = random() % rarity == 0 ? static_cast<float>(random()) : 0;
      const size_t paper = random() % (expected.size() - 100);
      own.Set(paper, expected[paper] = Normalize(weights));
    }
  }
}

}  // namespace
}  // namespace citecast
