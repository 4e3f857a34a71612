#include "core/topics/lda.h"

#include <algorithm>
#include <vector>

#include "core/base/threads.h"
#include "core/text/corpus.h"
#include "gtest/gtest.h"
#include "tests/core/testing/raw_library.h"

namespace citecast::testing {
namespace {

class LdaTest : public ::testing::Test {
 protected:
  LdaTest() {
    RawLibrary library(1500);  // More than one batch.
    for (size_t i = 0; i < library.events.size(); ++i) {
      corpus_.Set(i, library.paper(i).title, library.paper(i).abstract, {});
    }
    for (const PackedText& text : corpus_.papers)
      unpacked_.push_back(text.Unpack());
    for (const Text& text : unpacked_) texts_.push_back({text.terms});
  }

  TopicModel Fit(int threads, const TopicModel& previous = {}) const {
    const ComputeThreads limit(threads);
    return FitTopics(texts_, previous, {.topics = 20, .readings = 6000});
  }

  Corpus corpus_;
  std::vector<Text> unpacked_;
  std::vector<TrainingText> texts_;
};

TEST_F(LdaTest, ThreadsChangeNoBit) {
  const TopicModel first = Fit(1);
  ASSERT_FALSE(first.empty());
  for (const int threads : {2, 5})
    EXPECT_TRUE(Fit(threads).chances == first.chances);
  EXPECT_TRUE(Fit(1, first).chances == Fit(2, first).chances);
}

TEST_F(LdaTest, EachTopicIsADistribution) {
  const TopicModel model = Fit(0);
  for (size_t k = 0; k < model.width(); ++k) {
    double sum = 0;
    for (size_t row = 0; row < model.terms.size(); ++row) {
      sum += model.chances[row * model.width() + k];
    }
    EXPECT_NEAR(sum, k < model.topics ? 1 : 0, 1e-3);
  }
}

TEST_F(LdaTest, TheSameWordsAlwaysFoldInAlike) {
  const TopicModel model = Fit(0);
  for (size_t i = 0; i < 100; ++i) {
    std::vector<Term> terms = unpacked_[i].terms;
    const Proportions topics = model.FoldIn(terms);
    double sum = 0;
    for (const TopicShare& topic : topics) {
      EXPECT_GE(topic.share, 0.01F);
      sum += topic.share;
    }
    EXPECT_NEAR(sum, 1, 1e-5);
    std::reverse(terms.begin(), terms.end());
    terms.push_back(corpus_.vocabulary.size());  // Unknown.
    EXPECT_EQ(model.FoldIn(terms), topics);
  }
  EXPECT_TRUE(model.FoldIn({}).empty());
}

TEST(FitTopicsTest, NoRecurringWordGivesNoModel) {
  const std::vector<Term> first = {0, 0, 1};
  const std::vector<Term> second = {2};
  EXPECT_TRUE(
      FitTopics({TrainingText{first}, TrainingText{second}}, {}, {}).empty());
  EXPECT_TRUE(FitTopics({}, {}, {}).empty());
}

}  // namespace
}  // namespace citecast::testing
