#include "client/import/catalog.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::UnorderedElementsAre;
using Kind = Record::Kind;

absl::Time Day(int year, int month = 6, int day = 15) {
  return absl::FromCivil(absl::CivilDay(year, month, day), absl::UTCTimeZone());
}

auto Id(const std::string& id) { return Field(&PaperEvent::id, id); }

class CatalogTest : public ::testing::Test {
 protected:
  void Add(Record record) {
    record.line = ++line_;
    ASSERT_TRUE(catalog_->Add(std::move(record)).ok());
  }
  void Cite(const std::string& citer, const std::string& cited,
            std::optional<absl::Time> time = {}) {
    Add({Kind::kCitations,
         {.id = citer, .time = time, .references = {cited}},
         Record::Date::kListed});
  }
  std::vector<PaperEvent> Papers() {
    std::vector<PaperEvent> papers;
    EXPECT_TRUE(catalog_
                    ->ForEach([&](const JoinedPaper& joined) {
                      papers.push_back(joined.paper);
                      return absl::OkStatus();
                    })
                    .ok());
    return papers;
  }
  const Tally& tally() const { return catalog_->tally(); }

 private:
  const std::unique_ptr<Catalog> catalog_ = Catalog::Create().value();
  uint64_t line_ = 0;
};

TEST_F(CatalogTest, SortsByTimeAndKeepsTheOrderOfEqualDates) {
  Cite("y", "old");
  for (int i = 0; i < 1000; ++i) {
    Add({.paper = {.id = std::to_string(i), .time = Day(2001)}});
  }
  Add({.paper = {.id = "y", .time = Day(2001)}});
  Add({.paper = {.id = "old", .time = Day(2000)}});
  const std::vector<PaperEvent> papers = Papers();
  ASSERT_EQ(papers.size(), 1002);
  EXPECT_EQ(papers.front().id, "old");
  for (int i = 0; i < 1000; ++i) EXPECT_EQ(papers[i + 1].id, std::to_string(i));
  EXPECT_THAT(papers.back().references, ElementsAre("old"));
}

TEST_F(CatalogTest, JoinsRecordsThatALaterAliasLinks) {
  Add({.paper = {.id = "10.1000/A",
                 .time = Day(2001),
                 .title = "Old",
                 .references = {"x"}}});
  Add({.paper = {.id = "W12345",
                 .title = "New",
                 .abstract = "Text",
                 .references = {"y"}}});
  Add({.paper = {.id = "b",
                 .time = Day(2002),
                 .references = {"https://openalex.org/W12345", "doi:10.1000/a",
                                "b"}}});
  Add({.paper = {.id = "s",
                 .time = Day(2001, 1, 1),
                 .aliases = {"w12345", "10.1000/a"}}});
  const std::vector<PaperEvent> papers = Papers();
  ASSERT_THAT(papers, ElementsAre(Id("10.1000/A"), Id("b")));
  EXPECT_EQ(papers[0].time, Day(2001));
  EXPECT_EQ(papers[0].title, "New");
  EXPECT_EQ(papers[0].abstract, "Text");
  EXPECT_THAT(papers[0].references, ElementsAre("x", "y"));
  EXPECT_THAT(papers[0].aliases, UnorderedElementsAre("s", "w12345"));
  EXPECT_THAT(papers[1].references, ElementsAre("10.1000/A"));

  Papers();  // A second pass counts nothing again.
  EXPECT_EQ(tally().citations, 1);
  EXPECT_EQ(tally()[Finding::kOutside].count, 2);
  EXPECT_EQ(tally()[Finding::kRepeated].count, 1);
  EXPECT_EQ(tally()[Finding::kSelfCitation].examples.at(0).line, 3);
}

TEST_F(CatalogTest, MatchesADescriptionOnlyIfItIsUnique) {
  Add({.paper = {.id = "a"}, .match_key = MatchKey("one")});
  Add({.paper = {.id = "a"}, .match_key = MatchKey("one")});
  Add({.paper = {.id = "b"}, .match_key = MatchKey("two")});
  Add({.paper = {.id = "c"}, .match_key = MatchKey("two")});
  Add({.paper = {.id = "d",
                 .references = {MatchKey("one"), MatchKey("two"),
                                MatchKey("three")}}});
  EXPECT_THAT(Papers().back().references, ElementsAre("a"));
  EXPECT_EQ(tally()[Finding::kNoId].count, 2);
}

TEST_F(CatalogTest, AnEdgeListMakesItsCitedPapersButDetailsMakeNone) {
  Cite("late", "dated", Day(2003));
  Cite("late", "bare");
  Cite("early", "bare", Day(2002));
  Cite("undated", "late");
  Add({Kind::kDetails, {.id = "dated", .time = Day(2000)}});
  Add({Kind::kDetails, {.id = "stray", .time = Day(2000)}});
  const std::vector<PaperEvent> papers = Papers();
  ASSERT_THAT(papers, ElementsAre(Id("dated"), Id("early"), Id("bare"),
                                  Id("late"), Id("undated")));
  EXPECT_FALSE(papers[0].tentative_time);
  EXPECT_EQ(papers[2].time, Day(2002));
  EXPECT_EQ(papers[4].time, Day(2003));
  EXPECT_TRUE(papers[4].tentative_time);
  EXPECT_EQ(tally()[Finding::kUnusedDetails].count, 1);
  EXPECT_EQ(tally()[Finding::kNoDate].count, 1);
}

TEST_F(CatalogTest, BesidePapersACitedIdWithADateIsAPaper) {
  Add({.paper = {
           .id = "a", .time = Day(2003), .references = {"bare", "text"}}});
  Cite("a", "dated");
  Add({Kind::kDetails, {.id = "dated", .time = Day(2000)}});
  Add({Kind::kDetails, {.id = "text", .abstract = "Text"}});
  Add({Kind::kDetails, {.id = "stray", .time = Day(2000)}});
  EXPECT_THAT(Papers(), ElementsAre(Id("dated"), Id("a")));
  EXPECT_EQ(tally().citations, 1);
  EXPECT_EQ(tally()[Finding::kOutside].count, 2);
  EXPECT_EQ(tally()[Finding::kUnusedDetails].count, 2);
  EXPECT_EQ(tally()[Finding::kUndated].count, 0);
}

TEST_F(CatalogTest, ALongInputWithoutDatesKeepsItsOrderAndIsRemarkedOn) {
  const std::string text(2000, 'x');
  for (int i = 0; i < 3000; ++i) {
    Add({.paper = {.id = std::to_string(i), .abstract = text}});
  }
  const std::vector<PaperEvent> papers = Papers();
  ASSERT_EQ(papers.size(), 3000);
  for (int i = 0; i < 3000; ++i) EXPECT_EQ(papers[i].id, std::to_string(i));
  EXPECT_EQ(tally()[Finding::kUndated].count, 3000);
  EXPECT_EQ(tally()[Finding::kNoDate].count, 0);
}

TEST_F(CatalogTest, InASortedFileAnUndatedPaperKeepsItsPlace) {
  Add({.paper = {.id = "a", .time = Day(2000)}});
  Add({.paper = {.id = "b", .time = Day(2005)}});
  Add({.paper = {.id = "c", .references = {"a"}}});
  Add({.paper = {.id = " "}});
  EXPECT_EQ(Papers().at(2).time, Day(2005));
  EXPECT_EQ(tally()[Finding::kBadRecord].examples.at(0).line, 4);
}

}  // namespace
}  // namespace citecast
