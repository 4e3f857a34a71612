#include "core/insight/outlook.h"

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/core/testing/extended.h"

namespace citecast {
namespace {

using testing::PaperOf;

TEST(OutlookTest, BeatsThePreviousCount) {
  constexpr size_t kKnown = 1200;
  std::vector<Event> events = testing::TextLibrary(1500);
  ForecastQuery query{.days = 365};
  for (size_t i = 0; i < kKnown; ++i) {
    PaperEvent& paper = PaperOf(events[i]);
    paper.title = paper.abstract = "";
    paper.authors.clear();
    query.ids.push_back(paper.id);
  }
  Engine engine(testing::kQuick);
  engine.Apply(absl::MakeSpan(events).first(kKnown));
  const absl::Time now = *PaperOf(events[kKnown - 1]).time;
  const absl::Duration year = absl::Hours(24 * 365);
  std::map<std::string, double> before;
  std::map<std::string, double> after;
  for (Event& event : events) {
    const PaperEvent& paper = PaperOf(event);
    if (*paper.time <= now - year || *paper.time > now + year) continue;
    for (const std::string& id : paper.references)
      ++(*paper.time <= now ? before : after)[id];
  }
  ASSERT_GT(*PaperOf(events.back()).time, now + year);

  double error = 0;
  double previous_error = 0;
  double expected = 0;
  double actual = 0;
  const ForecastReport report = ListForecasts(engine, query).value();
  for (const ForecastReport::Paper& paper : report.papers) {
    const double came = after[paper.label.id];
    EXPECT_EQ(paper.previous, before[paper.label.id]);
    EXPECT_GE(paper.expected, 0);
    error += std::pow(paper.expected - came, 2);
    previous_error += std::pow(paper.previous - came, 2);
    expected += paper.expected;
    actual += came;
  }
  EXPECT_LT(error, previous_error);
  EXPECT_NEAR(expected / actual, 1, 0.25);

  const ForecastReport rising = ListForecasts(engine, {.rising = true}).value();
  ASSERT_EQ(rising.papers.size(), 10);
  double last = 1;
  for (const ForecastReport::Paper& paper : rising.papers) {
    const double rise = paper.expected_share - paper.previous_share;
    EXPECT_GT(rise, 0);
    EXPECT_LE(rise, last);
    last = rise;
  }
}

TEST(OutlookTest, IdsOverrideTheFilter) {
  Engine engine({});
  engine.Apply({testing::Paper("a", 0), testing::Paper("b", 1, {"a"})});
  const RowFilter filter{.since = testing::Day(1)};
  const ForecastReport report = *ListForecasts(engine, {.filter = filter});
  ASSERT_EQ(report.papers.size(), 1);
  EXPECT_EQ(report.papers[0].label.id, "b");
  EXPECT_EQ(
      ListForecasts(engine, {.ids = {"a"}, .filter = filter})->papers.size(),
      1);
  EXPECT_FALSE(ListForecasts(engine, {.filter = {.topic = 0}}).ok());
}

TEST(OutlookTest, IsSaneFromAnEmptyLibraryOn) {
  Engine engine({});
  EXPECT_TRUE(ListForecasts(engine, {})->papers.empty());
  engine.Apply({testing::Paper("a", 0)});
  EXPECT_TRUE(ListForecasts(engine, {})->papers.empty());
  EXPECT_FALSE(ListForecasts(engine, {.ids = {"b"}}).ok());
  engine.Apply({testing::Paper("b", 0, {"a"})});
  for (const size_t days : {1, 180, 3650}) {
    const ForecastReport report = ListForecasts(engine, {days}).value();
    ASSERT_EQ(report.papers.size(), 2);
    EXPECT_LE(report.papers[0].expected_share + report.papers[1].expected_share,
              1 + 1e-5);
  }
}

}  // namespace
}  // namespace citecast
