#include <string>

#include "absl/strings/str_cat.h"
#include "client/formats/line_reader.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/client/formats/json/transcript.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

std::string Paper(int line, int id) {
  return absl::StrCat(line, R"( paper {"id":")", id, R"(","references":[]})");
}

TEST(JsonSplitterTest, ReadsListsAndPagesInAnyLayout) {
  EXPECT_THAT(Transcript(R"([
  {
    "id": 1
  }, null,
  {"id": 2},
  {"id": 3}
]
{"meta": {"data": [1]}, "results": [{"id": 4},
{"id": 5}], "group_by": [{"key": "]}"}]}{"hits": {"hits": [{"id": 6}], "total": 1}}
[{"message": {"items": [{"id": 7}]}}, {"data": []}])"),
              ElementsAre(Paper(2, 1), Paper(5, 2), Paper(6, 3), Paper(8, 4),
                          Paper(9, 5), Paper(9, 6), Paper(10, 7)));
}

TEST(JsonSplitterTest, NoCutOfALineSwallowsTheNext) {
  const std::string whole =
      R"({"id": 1, "title": "a \" } b", "references": ["x", "y"], "z": {"w": []}})";
  for (size_t bytes = 1; bytes < whole.size(); ++bytes) {
    EXPECT_THAT(
        Transcript(whole.substr(0, bytes) + "\n{\"id\":2}\n{\"id\":3}\n"),
        ElementsAre(StartsWith("1 bad: "), Paper(2, 2), Paper(3, 3)))
        << bytes;
  }
}

TEST(JsonSplitterTest, GoesOnAfterWhatIsNoRecord) {
  EXPECT_THAT(
      Transcript("My papers\n{\"id\":1}\n[\"a,]\"]\n[{\"id\":x},{\"id\":2}]\n" +
                 std::string(100'000, '[') + "\n{\"id\":3}"),
      ElementsAre(StartsWith("1 bad: "), Paper(2, 1), StartsWith("3 bad: "),
                  StartsWith("4 bad: "), Paper(4, 2),
                  StartsWith("5 bad: the JSON nests deeper"), Paper(6, 3)));
}

TEST(JsonSplitterTest, ABrokenBlockIsOneBadRecord) {
  EXPECT_THAT(Transcript(R"([
  {
    "title": "no end,
    "authors": [
      {"id": 9}
    ]
  },
  {
    "id": 2
  }
])"),
              ElementsAre(StartsWith("2 bad: "), Paper(8, 2)));
}

TEST(JsonSplitterTest, ATruncatedListIsAnError) {
  EXPECT_THAT(
      Transcript("[\n{\"id\":1},"),
      ElementsAre(Paper(2, 1),
                  StartsWith("stopped: line 2: the file is truncated")));
}

TEST(JsonSplitterTest, TheLimitIsOnARecordAndNotOnAList) {
  const std::string padding(kMaxLineBytes / 2, ' ');
  EXPECT_THAT(Transcript(absl::StrCat("[{\"id\":1", padding, "},{\"id\":2",
                                      padding, "}]\n{\"id\":\"", padding,
                                      padding, "\"}\n{\"id\":3}")),
              ElementsAre(Paper(1, 1), Paper(1, 2),
                          StartsWith("2 bad: the record is over the limit"),
                          Paper(3, 3)));
}

}  // namespace
}  // namespace citecast
