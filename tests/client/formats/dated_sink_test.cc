#include "client/formats/dated_sink.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/client/formats/tables/transcript.h"

namespace citecast {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(DatedSinkTest, ALaterDateSettlesTheOrderAndRecordsKeepTheirs) {
  EXPECT_THAT(Lines("id,date\na,03/04/2001\nb,1999\nc,23/04/2001"),
              ElementsAre("a 2001-04-03", "b 1999-01-01", "c 2001-04-23"));
  EXPECT_THAT(Lines("id,date\na,03.04.2001\nb,04.23.2001"),
              ElementsAre("a 2001-03-04", "b 2001-04-23"));
}

TEST(DatedSinkTest, AnAmbiguousDateNeedsTheFlag) {
  const char* text = "id,date\na,03/04/2001\nb,1999";
  EXPECT_THAT(
      Lines(text),
      ElementsAre(AllOf(StartsWith("bad 2: date: \"03/04/2001\" is ambiguous"),
                        HasSubstr("--dates dmy"), HasSubstr("--dates mdy")),
                  "b 1999-01-01"));
  EXPECT_THAT(Lines(text, {.date_order = DateOrder::kMonthFirst}),
              ElementsAre("a 2001-03-04", "b 1999-01-01"));
}

TEST(DatedSinkTest, NamesBothSidesOfAContradiction) {
  EXPECT_THAT(
      Lines("id,date\na,23/04/2001\nb,04/23/2001"),
      ElementsAre(
          "a 2001-04-23",
          HasSubstr("\"04/23/2001\" contradicts \"23/04/2001\" on line 2")));
}

TEST(DatedSinkTest, ReadsWhatSpreadsheetsWriteAndSaysSo) {
  EXPECT_THAT(Lines("id,date\na,3/4/01\nb,11/28/99\nc,8-Nov-99"),
              ElementsAre(HasSubstr("two-digit year"), "a 2001-03-04",
                          "b 1999-11-28", "c 1999-11-08"));
  EXPECT_THAT(Lines("id,date\na,37004"),
              ElementsAre(HasSubstr("day numbers"), "a 2001-04-23"));
  EXPECT_THAT(Lines("id,date\na,23/04/01"),
              ElementsAre(StartsWith("notice"), HasSubstr("is ambiguous")));
}

TEST(DatedSinkTest, HoldsBackOnlySoMuch) {
  Transcript transcript;
  DatedSink sink(DateOrder::kUnknown, transcript);
  const Record record = {
      .paper = {.abstract = std::string(kMaxHeldBytes / 2, 'x')}};
  ASSERT_TRUE(sink.Add(record, "date", "03/04/2001").ok());
  EXPECT_TRUE(transcript.lines.empty());
  ASSERT_TRUE(sink.Add(record, "date", "03/04/2001").ok());
  EXPECT_EQ(transcript.lines.size(), 2);
}

}  // namespace
}  // namespace citecast
