#include "core/insight/search.h"

#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/core/testing/events.h"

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

TEST_F(SearchTest, RefusesNoWordsAndTooMany) {
  EXPECT_FALSE(SearchPapers(engine_, " ?! ", 10).ok());
  EXPECT_FALSE(SearchPapers(engine_, std::string(1001, 'x'), 10).ok());
}

}  // namespace
}  // namespace citecast
