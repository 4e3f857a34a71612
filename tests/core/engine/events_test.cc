// One test for each case in docs/events.md.

#include "tests/core/testing/events.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "core/engine/engine.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace citecast::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class EventsTest : public ::testing::Test {
 protected:
  EventsTest() { engine_.Apply({Paper("a", 0), Paper("b", 1, {"a"})}); }

  Receipt Apply(const Event& event) {
    return engine_.Apply({event}).receipts[0];
  }
  std::string Error(const Event& event) {
    const Receipt receipt = Apply(event);
    EXPECT_EQ(receipt.outcome, Outcome::kRejected);
    return std::string(receipt.error.message());
  }
  PaperReport Get(const std::string& id) {
    return engine_.GetPaper(id).value();
  }
  StatusReport Status() { return engine_.GetStatus(); }

  std::vector<Event> log_;
  Engine engine_{
      ModelSettings{},
      {.on_event = [this](uint64_t,
                          const Event& event) { log_.push_back(event); },
       .read_abstract =
           [this](uint64_t number) {
             return std::get<PaperEvent>(log_.at(number - 1).kind).abstract;
           }}};
};

TEST_F(EventsTest, AMissingTimeIsTheTimeOfReceiptAndNoPartOfTheEvent) {
  Event event{.kind = PaperEvent{.id = "c"}, .received = Day(5)};
  Apply(event);
  event.received = Day(6);
  EXPECT_EQ(Apply(event).outcome, Outcome::kDuplicate);
  EXPECT_EQ(Get("c").paper.time, Day(5));
}

TEST_F(EventsTest, ABareCitationMakesItsCiterAndCountsAtOnce) {
  Apply({CitationEvent{"c", "a", Day(3)}});
  EXPECT_EQ(Get("c").paper.time, Day(3));
  EXPECT_EQ(Get("a").links[kInDegree], 2);
  EXPECT_EQ(Status().pending_citations, 2);
}

TEST_F(EventsTest, AReferenceWaitsForItsPaperAndIsNotLearnedFrom) {
  EXPECT_EQ(Apply(Paper("c", 2, {"x", "x"})).references.waiting, 1);
  EXPECT_EQ(Status().waiting_references, 1);
  EXPECT_THAT(Get("c").waiting_references, ElementsAre("x"));
  Apply(Paper("x", 3));
  EXPECT_THAT(Get("c").paper.references, ElementsAre("x"));
  EXPECT_EQ(Status().waiting_references, 0);
  EXPECT_EQ(Status().pending_citations, 1);
}

TEST_F(EventsTest, CreateCitedMakesThePaperWhichLaterTakesItsOwnDate) {
  Event event = Paper("c", 2, {"x"});
  event.create_cited = true;
  EXPECT_EQ(Apply(event).references.added, 1);
  EXPECT_EQ(Get("x").links[kInDegree], 1);
  EXPECT_EQ(Status().pending_citations, 1);
  Apply({CitationEvent{"x", "a", Day(1)}});
  EXPECT_EQ(Get("x").paper.time, Day(1));
}

TEST_F(EventsTest, TheSameEventAgainChangesNothingEvenAfterACorrection) {
  const Event first{PaperEvent{.id = "a", .title = "First"}};
  Apply(first);
  Apply({PaperEvent{.id = "a", .title = "Second"}});
  EXPECT_EQ(Apply(first).outcome, Outcome::kDuplicate);
  EXPECT_EQ(Get("a").paper.title, "Second");
  EXPECT_EQ(Apply(Forced(first)).outcome, Outcome::kApplied);
  EXPECT_EQ(Get("a").paper.title, "First");
}

TEST_F(EventsTest, NewFactsFillAndCorrectButNeverErase) {
  Apply(Paper("c", 2));
  Apply({PaperEvent{
      .id = "b", .title = "T", .authors = {"A"}, .topics = {1, 3}}});
  Apply({PaperEvent{.id = "b", .time = Day(2), .references = {"c"}}});
  const PaperReport b = Get("b");
  EXPECT_EQ(b.paper.title, "T");
  EXPECT_EQ(b.paper.time, Day(2));
  EXPECT_THAT(b.paper.authors, ElementsAre("A"));
  EXPECT_THAT(b.paper.references, ElementsAre("a", "c"));
  EXPECT_THAT(b.current_topics, ElementsAre(0.25, 0.75));
}

TEST_F(EventsTest, AnAliasMergesTwoRecordsAndKeepsTheirCitations) {
  Apply({PaperEvent{.id = "a2",
                    .time = Day(2),
                    .title = "T",
                    .references = {"a", "b", "x"}}});
  Apply({PaperEvent{.id = "a", .title = "Draft", .abstract = "Kept"}});
  Apply(Paper("c", 3, {"a", "a2"}));
  Apply(Paper("d", 4, {"a2", "a3"}));
  Apply({PaperEvent{.id = "a2", .aliases = {"a", "a3"}}});
  const PaperReport merged = Get("a");
  EXPECT_EQ(merged.paper.id, "a2");
  EXPECT_EQ(merged.paper.title, "T");
  EXPECT_EQ(merged.paper.abstract, "Kept");
  EXPECT_EQ(merged.paper.time, Day(2));
  EXPECT_THAT(merged.paper.aliases, ElementsAre("a", "a3"));
  EXPECT_THAT(merged.paper.references, ElementsAre("b"));
  EXPECT_THAT(merged.waiting_references, ElementsAre("x"));
  EXPECT_EQ(merged.links[kInDegree], 3);
  EXPECT_EQ(Status().papers, 4);
  EXPECT_EQ(Status().citations, 4);
  EXPECT_EQ(Status().pending_citations, 4);
  EXPECT_EQ(engine_.Rank({}).value().papers.size(), 4);
}

TEST_F(EventsTest, SelfCitationsAndRepeatsAreDroppedAndCounted) {
  const ReferenceCounts counts =
      Apply(Paper("c", 2, {"c", "a", "a"})).references;
  EXPECT_EQ(counts.added, 1);
  EXPECT_EQ(counts.self_citations, 1);
  EXPECT_EQ(counts.repeated, 1);
  EXPECT_EQ(Apply(Cite("c", "a")).references.repeated, 1);
  EXPECT_EQ(Status().references.repeated, 2);
}

TEST_F(EventsTest, ARemovedCitationStaysOutUnderAnyNameUntilForcedBack) {
  Apply(Remove("b", "a"));
  EXPECT_EQ(Status().pending_citations, 0);
  Apply(Alias("a", "a2"));
  EXPECT_EQ(Apply(Cite("b", "a2")).references.removed, 1);
  EXPECT_EQ(Status().citations, 0);
  Apply(Forced(Cite("b", "a2")));
  EXPECT_EQ(Status().citations, 1);
  EXPECT_THAT(Error(Remove("a", "b")), HasSubstr("does not cite"));
}

TEST_F(EventsTest, ARemovedWaitingReferenceNeverBecomesACitation) {
  Apply(Cite("b", "x"));
  Apply(Remove("b", "x"));
  Apply(Paper("x", 2));
  EXPECT_EQ(Get("x").links[kInDegree], 0);
}

TEST_F(EventsTest, ARemovedPaperStaysOutUntilForcedBackWithItsCiters) {
  Apply(Remove("a"));
  EXPECT_EQ(Get("b").links[kOutDegree], 0);
  EXPECT_EQ(engine_.Rank({}).value().papers.size(), 1);
  EXPECT_EQ(Apply(Paper("a", 0)).outcome, Outcome::kDuplicate);
  EXPECT_THAT(Error(Paper("a", 1)), HasSubstr("was removed"));
  EXPECT_EQ(Apply(Paper("c", 2, {"a"})).references.removed, 1);
  EXPECT_EQ(Status().waiting_references, 0);
  Apply(Forced(Paper("a", 0)));
  EXPECT_EQ(Get("a").links[kInDegree], 2);
  EXPECT_EQ(engine_.Rank({}).value().papers.size(), 3);
}

TEST_F(EventsTest, HistoryBuildsTheGraphWithoutLearning) {
  Apply(As(Learning::kHistory, Paper("c", 2, {"a", "b"})));
  EXPECT_EQ(Status().citations, 3);
  EXPECT_EQ(Status().pending_citations, 1);
}

TEST_F(EventsTest, ACiterOverAYearLateOnlyJoinsTheGraph) {
  Apply(Paper("c", 400));
  EXPECT_EQ(Apply(Cite("b", "c")).references.late, 1);
  EXPECT_EQ(Apply(Paper("old", -9'000, {"a"})).references.late, 1);
  EXPECT_EQ(Status().citations, 3);
  EXPECT_EQ(Status().pending_citations, 1);
}

TEST_F(EventsTest, APaperDecadesAheadDisturbsNothing) {
  Apply(Paper("stray", 20'000));
  EXPECT_EQ(Status().library_time, Day(1));
  EXPECT_EQ(Get("a").links[kRecentInDegree], 1);
  Apply(Paper("c", 2, {"a"}));
  EXPECT_EQ(Status().pending_citations, 2);
}

TEST_F(EventsTest, AnInvalidEventIsRejectedAloneWithItsField) {
  Apply(Paper("c", 2, {}, {0.5, 0.5}));
  EXPECT_THAT(Error(Paper("", 2)), StartsWith("id: "));
  EXPECT_THAT(Error(Paper(std::string(600, 'x'), 2)),
              HasSubstr("limit of 512"));
  EXPECT_THAT(Error(Paper("d", 2, {"a", " "})), StartsWith("references: "));
  EXPECT_THAT(Error(Paper("d", 1e7)), StartsWith("time: "));
  EXPECT_THAT(Error(Paper("d", 2, {}, {1, -1})), StartsWith("topics: "));
  EXPECT_THAT(Error(Paper("d", 2, {}, {1, NAN})), StartsWith("topics: "));
  EXPECT_THAT(Error(Paper("d", 2, {}, {1})), HasSubstr("library has 2 topics"));
  EXPECT_THAT(Error({PaperEvent{.id = "d", .title = "\xff"}}),
              StartsWith("title: "));
  EXPECT_THAT(Error(Cite("d", "")), StartsWith("cited: "));
  EXPECT_THAT(Error(Remove("d")), HasSubstr("not in the library"));
  const auto receipts = engine_.Apply({Paper("", 2), Paper("e", 3)}).receipts;
  EXPECT_EQ(receipts[1].outcome, Outcome::kApplied);
  EXPECT_EQ(Status().papers, 4);
}

TEST_F(EventsTest, ARetryOfARejectedEventChangesNothingEither) {
  EXPECT_THAT(Error(Remove("c")), HasSubstr("not in the library"));
  Apply(Paper("c", 2));
  EXPECT_THAT(Error(Remove("c")), HasSubstr("when first sent"));
  EXPECT_EQ(Apply(Forced(Remove("c"))).outcome, Outcome::kApplied);
  EXPECT_EQ(Apply(Remove("c")).outcome, Outcome::kDuplicate);
}

TEST(EventOrderTest, StatisticsDoNotDependOnTheOrderOfArrival) {
  std::vector<Event> events = SimulatedLibrary(300, 4);
  for (size_t i = 0; i < events.size(); ++i) {
    std::get<PaperEvent>(events[i].kind).time =
        Day(2.0 * static_cast<double>(i));
  }
  const ModelSettings settings{.q = std::numeric_limits<uint32_t>::max()};
  Engine sorted(settings);
  sorted.Apply(events);
  std::shuffle(events.begin(), events.end(), std::mt19937(5));
  Engine shuffled(settings);
  shuffled.Apply(events);
  for (const Event& event : events) {
    const std::string& id = std::get<PaperEvent>(event.kind).id;
    ASSERT_EQ(shuffled.GetPaper(id).value().links,
              sorted.GetPaper(id).value().links);
    ASSERT_THAT(shuffled.GetPaper(id).value().waiting_references, IsEmpty());
  }
}

}  // namespace
}  // namespace citecast::testing
