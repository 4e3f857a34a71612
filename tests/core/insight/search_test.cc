#include "core/insight/search.h"

#include <sstream>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/core/testing/extended.h"

namespace citecast {
namespace {

using Ids = std::vector<std::string>;

class SearchTest : public ::testing::Test {
 protected:
  void SetUp() override {
    engine_.Apply({Event{PaperEvent{.id = "a",
                                    .title = "Black holes and strings",
                                    .authors = {"Witten, E."}}},
                   Event{PaperEvent{.id = "b",
                                    .title = "A black hole in Kähler space",
                                    .abstract = "On entropy.",
                                    .authors = {"Jürgen Fröhlich"}}},
                   testing::Paper("c", 1, {"b"})});
  }
  Ids Find(const std::string& words, size_t top = 10) const {
    const SearchResult result = SearchPapers(engine_, words, top).value();
    Ids ids;
    for (const auto& paper : result.papers) ids.push_back(paper.label.id);
    return ids;
  }

  Engine engine_{ModelSettings{}};
};

TEST_F(SearchTest, FindsEveryWordInTitlesOrAuthorsMostCitedFirst) {
  EXPECT_EQ(Find("the BLACK hole"), (Ids{"b", "a"}));
  EXPECT_EQ(Find("black", 1), Ids{"b"});
  EXPECT_EQ(SearchPapers(engine_, "black", 1)->matches, 2);
  EXPECT_EQ(Find("Edward Witten holes"), Ids{"a"});
  EXPECT_EQ(Find("E. Witten"), Ids{"a"});
  EXPECT_EQ(Find("frohlich Kähler"), Ids{"b"});
  EXPECT_EQ(Find("entropy"), Ids{});
  EXPECT_EQ(Find("black unheard"), Ids{});
}

TEST_F(SearchTest, ForgetsARemovedPaper) {
  engine_.Apply({testing::Remove("a")});
  EXPECT_EQ(Find("black"), Ids{"b"});
  EXPECT_EQ(Find("witten"), Ids{});
}

TEST_F(SearchTest, FindsAuthorsAfterARestart) {
  engine_.Apply({Event{PaperEvent{.id = "d", .authors = {"Witten"}}},
                 Event{PaperEvent{.id = "e", .authors = {"Team 2 Witten"}}}});
  std::stringstream saved;
  ASSERT_TRUE(engine_.Save(saved).ok());
  ASSERT_TRUE(engine_.Load(saved).ok());
  EXPECT_EQ(Find("witten"), (Ids{"a", "d", "e"}));
}

// The `paper` model has no index, and a small budget drops common words'
// papers.
TEST(SearchIndexTest, FindsWhatReadingEveryTitleDoes) {
  std::vector<Event> events = testing::SimulatedLibrary(150, 4);
  for (Event& event : events) event.learning = Learning::kHistory;
  Engine plain({.model = ModelKind::kPaper});
  Engine indexed({.postings = 10});
  plain.Apply(events);
  indexed.Apply(events);
  const auto find = [](const Engine& engine, const std::string& words) {
    Ids ids;
    if (const auto found = SearchPapers(engine, words, 400); found.ok()) {
      for (const auto& paper : found->papers) ids.push_back(paper.label.id);
    }
    return ids;
  };
  for (Event& event : events) {
    const PaperEvent& paper = testing::PaperOf(event);
    ASSERT_FALSE(find(plain, paper.title).empty());
    for (const std::string& words :
         {paper.title, paper.title.substr(0, paper.title.find(' ')),
          paper.authors[0]})
      ASSERT_EQ(find(indexed, words), find(plain, words)) << words;
  }
}

TEST_F(SearchTest, RefusesNoWordsAndTooMany) {
  EXPECT_FALSE(SearchPapers(engine_, " ?! ", 10).ok());
  EXPECT_FALSE(SearchPapers(engine_, std::string(1001, 'x'), 10).ok());
}

}  // namespace
}  // namespace citecast
