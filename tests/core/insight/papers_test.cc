#include "core/insight/papers.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/insight/topics.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/core/testing/events.h"

namespace citecast {
namespace {

using testing::Day;
using ::testing::ElementsAre;
using testing::Paper;

TEST(CitationCountsTest, AreByMonthAndThenByYear) {
  Engine engine({});
  engine.Apply({Paper("old", 0), Paper("a", 40), Paper("b", 45, {"a"}),
                Paper("c", 100, {"a"}), Paper("d", 101, {"a"})});
  CitationCounts counts = CountCitations(engine, "a").value();
  EXPECT_EQ(counts.periods.months, 1);
  EXPECT_THAT(counts.periods.starts, ElementsAre(Day(31), Day(60), Day(91)));
  EXPECT_THAT(counts.citations, ElementsAre(1, 0, 2));

  for (int day = 200; day <= 1200; day += 100)
    engine.Apply({Paper(absl::StrCat(day), day, {"a"})});
  engine.Apply({testing::Remove("b")});
  counts = CountCitations(engine, "a").value();
  EXPECT_EQ(counts.periods.months, 12);
  EXPECT_EQ(counts.periods.starts[0], Day(0));
  EXPECT_THAT(counts.citations, ElementsAre(4, 4, 3, 2));
  EXPECT_TRUE(absl::IsNotFound(CountCitations(engine, "b").status()));
}

TEST(CitationCountsTest, StrayDatesStretchNoPeriods) {
  Engine engine({});
  const std::vector<float> topics = {1, 0};
  engine.Apply({Paper("a", 0, {}, topics), Paper("b", 20, {"a"}, topics),
                Paper("c", 40, {"a"}, topics),
                Paper("past", -11'000, {"a"}, topics),
                Paper("future", 9000, {"a", "past"}, topics)});
  EXPECT_THAT(CountCitations(engine, "a")->citations, ElementsAre(2, 2));
  EXPECT_THAT(CountCitations(engine, "past")->citations, ElementsAre(0, 1));
  EXPECT_THAT(CountCitations(engine, "future")->citations, ElementsAre(0));
  EXPECT_THAT(ListTopics(engine, 1, 1).periods, ElementsAre(Day(0), Day(31)));
}

TEST(BibliographyTest, FollowsTheOrderAskedOrNamesTheMissingPaper) {
  Engine engine({});
  engine.Apply({Paper("a", 0), Paper("b", 1), testing::Alias("a", "other")});
  const auto papers = GetBibliography(engine, {"b", "other"}).value();
  ASSERT_EQ(papers.size(), 2);
  EXPECT_EQ(papers[0].time, Day(1));
  EXPECT_EQ(papers[1].id, "a");
  EXPECT_EQ(GetBibliography(engine, {"a", "c"}).status(),
            absl::NotFoundError("ids: paper \"c\" is not in the library"));
}

}  // namespace
}  // namespace citecast
