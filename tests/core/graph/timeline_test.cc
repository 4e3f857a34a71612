#include "core/graph/timeline.h"

#include "gtest/gtest.h"
#include "tests/core/testing/events.h"

namespace citecast {
namespace {

using testing::Day;

// Every paper but the first cites the first.
class TimelineTest : public ::testing::Test {
 protected:
  PaperIndex Add(double day) {
    const PaperIndex paper = graph_.AddPaper();
    timeline_.SetDate(paper, Day(day), true, graph_);
    if (paper > 0) graph_.AddCitation(paper, 0);
    return paper;
  }
  void AddDaily(int first, int last) {
    for (int day = first; day <= last; ++day) Add(day);
  }
  uint32_t Recent() const { return graph_.statistics(0)[kRecentInDegree]; }

  CitationGraph graph_;
  Timeline timeline_;
};

TEST_F(TimelineTest, SortedInputKeepsTheLatestTime) {
  for (const double day : {0, 0, 1, 400, 4000, 4001, 8000}) {
    Add(day);
    EXPECT_EQ(timeline_.now(), Day(day));
  }
}

TEST_F(TimelineTest, ACitationIsRecentForLessThan180Days) {
  Add(0);
  Add(10);
  Add(189.99);
  EXPECT_EQ(Recent(), 2);
  Add(190);
  EXPECT_EQ(Recent(), 2);
}

TEST_F(TimelineTest, StraysDecadesAwayDoNotMoveIt) {
  AddDaily(0, 200);
  for (const double day : {20'000, 21'000, 20'000, -20'000, -9'000, -20'000}) {
    Add(day);
    EXPECT_EQ(timeline_.now(), Day(200));
  }
  EXPECT_EQ(Recent(), 180 + 3);
}

TEST_F(TimelineTest, AStrayAheadAgesFromItsArrival) {
  AddDaily(0, 100);
  const PaperIndex stray = Add(20'000);
  AddDaily(101, 400);
  EXPECT_EQ(timeline_.Age(stray), Day(400) - Day(100));
  EXPECT_EQ(Recent(), 180);
}

TEST_F(TimelineTest, ASmallStrayJumpIsUndone) {
  AddDaily(0, 200);
  Add(560);
  AddDaily(201, 203);
  EXPECT_EQ(timeline_.now(), Day(203));
  EXPECT_EQ(Recent(), 180 + 1);
}

TEST_F(TimelineTest, AStrayBehindDoesNotShieldOneAhead) {
  AddDaily(0, 200);
  Add(700);
  Add(-20'000);
  AddDaily(201, 204);
  EXPECT_EQ(timeline_.now(), Day(204));
}

TEST_F(TimelineTest, ACorrectedOrWithdrawnDateNoLongerCounts) {
  AddDaily(0, 200);
  timeline_.SetDate(Add(700), Day(201), true, graph_);
  EXPECT_EQ(timeline_.now(), Day(201));
  timeline_.Withdraw(Add(700), graph_);
  EXPECT_EQ(timeline_.now(), Day(201));
  EXPECT_EQ(Recent(), 180 + 1);
}

TEST_F(TimelineTest, AStrayFirstPaperIsUndone) {
  Add(30'000);
  AddDaily(0, 5);
  EXPECT_EQ(timeline_.now(), Day(5));
  EXPECT_EQ(Recent(), 6);
}

TEST_F(TimelineTest, ARealLeapIsBelievedOnceItPersists) {
  AddDaily(0, 100);
  AddDaily(9'000, 9'019);
  EXPECT_EQ(timeline_.now(), Day(9'019));
  EXPECT_EQ(Recent(), 20);
}

TEST_F(TimelineTest, ABackfillOfOldPapersDoesNotTurnItBack) {
  AddDaily(5'000, 5'100);
  AddDaily(0, 1'000);
  EXPECT_EQ(timeline_.now(), Day(5'100));
  EXPECT_EQ(Recent(), 100);
}

}  // namespace
}  // namespace citecast
