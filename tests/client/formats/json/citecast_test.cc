#include <string>

#include "client/formats/record.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/client/formats/json/transcript.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

TEST(OwnJsonTest, EveryFieldSurvivesARoundTrip) {
  const std::string line =
      R"({"id":"a","time":"2001-04-23T15:04:05.5Z","title":"\"Gödel\"\n","abstract":"x\\y <i>",)"
      R"("authors":["A","É"],"references":["b"],"topics":[0,0.1,0.33333334],"aliases":["c"]})";
  EXPECT_THAT(Transcript(line), ElementsAre("1 paper " + line));
}

TEST(OwnJsonTest, ReadsBareCitations) {
  EXPECT_THAT(
      Transcript(R"({"citer":"a","cited":2,"time":2001})"),
      ElementsAre(
          R"(1 citations {"id":"a","time":"2001-01-01T00:00:00Z","references":["2"]})"));
}

TEST(OwnJsonTest, TakesOtherNamesForTimeAndCiter) {
  EXPECT_THAT(
      Transcript(R"({"id":"a","year":2001,"date":"2002-03-04","time":"2003"}
{"id":"b","year":2001,"Date":"2002-03-04","time":null}
{"citing":"c","cited":"a","year":2001}
{"id":"d","date":"soon"})"),
      ElementsAre(StartsWith(R"(1 paper {"id":"a","time":"2003-01-01)"),
                  StartsWith(R"(2 paper {"id":"b","time":"2002-03-04)"),
                  StartsWith(R"(3 citations {"id":"c","time":"2001-01-01)"),
                  StartsWith("4 bad: date: ")));
}

TEST(OwnJsonTest, TakesAFileAsPeopleSaveIt) {
  EXPECT_THAT(
      Transcript(
          "{\"ID\": \"a\"}\r\n\r\n \t\r\xEF\xBB\xBF"
          R"({"Id": 7, "title": null, "authors": "", "References": [1, 2.0, null], "DOI": "x", "data": [{}]})"),
      ElementsAre(R"(1 paper {"id":"a","references":[]})",
                  R"(4 paper {"id":"7","references":["1","2"]})",
                  "0 notice: ignored unknown keys: DOI, data"));
}

TEST(OwnJsonTest, SettlesTheOrderOfDayAndMonth) {
  const std::string first = "{\"id\":1,\"time\":\"03/04/2001\"}\n";
  EXPECT_THAT(Transcript(first), ElementsAre(StartsWith("1 bad: time: ")));
  EXPECT_THAT(Transcript(first + R"({"id":2,"time":"25/04/2001"})"),
              ElementsAre(StartsWith(R"(1 paper {"id":"1","time":"2001-04-03)"),
                          StartsWith("2 paper")));
  EXPECT_THAT(
      Transcript(first, {.date_order = DateOrder::kMonthFirst}),
      ElementsAre(StartsWith(R"(1 paper {"id":"1","time":"2001-03-04)")));
}

TEST(OwnJsonTest, NamesTheLineAndCauseOfEachBadRecordAndGoesOn) {
  EXPECT_THAT(Transcript(R"({"title": "t"}
{"id": 704.001}
{"id": "a", "ID": "b"}
{"id": "a", "references": "b"}
{"id": "a", "topics": [1e300]}
{"id": "a", "citer": "b", "cited": "c"}
{"citer": "a"}
)"
                         "{\"id\": \"\xE9\"}\n{\"id\": 1}"),
              ElementsAre(StartsWith("1 bad: id: missing"),
                          StartsWith("2 bad: id: must be text"),
                          "3 bad: id: given twice",
                          StartsWith("4 bad: references: must be a list"),
                          StartsWith("5 bad: topics: "),
                          StartsWith("6 bad: id: belongs to a paper"),
                          StartsWith("7 bad: cited: missing"),
                          StartsWith("8 bad: the record is not UTF-8"),
                          StartsWith("9 paper")));
}

}  // namespace
}  // namespace citecast
