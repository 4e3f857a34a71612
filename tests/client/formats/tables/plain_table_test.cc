#include <string>

#include "client/formats/line_reader.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/client/formats/tables/transcript.h"

namespace citecast {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(PlainTableTest, ReadsTheSameHoweverSaved) {
  for (const char* text :
       {"id,title,date\na,\"Mud, \"\"wet\"\"\",2001-04-23\nb,Reeds,2002",
        "sep=;\r\nPaper ID;TITLE;Published\r\n;;\r\na;\"Mud, "
        "\"\"wet\"\"\";23.04.2001\r\nb;Reeds;2002.0\r\n",
        "Our \"library\r\rid\ttitle\tdate\t\ra\tMud, "
        "\"wet\"\t4/23/2001\t\rID\tTitle\tDate\rb\tReeds\t2002",
        "id|title|year|month|day|authors\n a |\"Mud, "
        "\"\"wet\"\"\"|2001|Apr|23|NA\nb|Reeds|2002|||null",
        ",id,title,date\n0,a,\"Mud, "
        "\"\"wet\"\"\",2001-04-23,\n1,b,Reeds,2002,"}) {
    EXPECT_THAT(Lines(text), ElementsAre("a 2001-04-23 title=Mud, \"wet\"",
                                         "b 2002-01-01 title=Reeds"))
        << text;
  }
}

TEST(PlainTableTest, CountsLinesAcrossCellsThatHoldLineBreaks) {
  EXPECT_THAT(Lines("id,title\na,\"x\r\n\r\ny\"\n,z\n"),
              ElementsAre("a title=x\n\ny", "bad 5: the row has no id"));
}

TEST(PlainTableTest, ReadsCitationsAloneOrAmongPapers) {
  EXPECT_THAT(
      Lines("cited,citing,year\na,b,2001\n,b,\na,,\n"),
      ElementsAre("edge b 2001-01-01 listed cites=a", StartsWith("no id 3"),
                  "edge b", StartsWith("bad 4")));
  EXPECT_THAT(Lines("paper_id,cited_paper_id\nb,a"),
              ElementsAre("edge b cites=a"));
  EXPECT_THAT(Lines("id,source,target\n0,b,a"), ElementsAre("edge b cites=a"));
  EXPECT_THAT(Lines("id,title,from,to\na,Mud,,\n,,b,a"),
              ElementsAre("a title=Mud", "edge b cites=a"));
}

TEST(PlainTableTest, NamesUnusedColumnsOnce) {
  EXPECT_THAT(
      Lines("id,title,Source,Cited\na,Mud,Ponds,4\nb,Reeds,Ponds,5"),
      ElementsAre(
          "a title=Mud", "b title=Reeds",
          StartsWith("notice 0: columns not used: \"Source\", \"Cited\"")));
}

TEST(PlainTableTest, TakesOtherHeadingsFromOptions) {
  const char* text = "Nummer,Titel\na,Mud";
  EXPECT_THAT(Lines(text),
              ElementsAre(AllOf(StartsWith("error"), HasSubstr("--column"))));
  EXPECT_THAT(Lines(text, {.columns = {{"id", "nummer"}, {"title", "Titel"}}}),
              ElementsAre("a title=Mud"));
  EXPECT_THAT(Lines(text, {.columns = {{"colour", "Titel"}}}),
              ElementsAre(HasSubstr("is not a field")));
}

TEST(PlainTableTest, OnlyRealDoisBecomeAliases) {
  EXPECT_THAT(
      Lines("id,doi,arxiv\nA,doi:10.5555/X,\n,,2101.00001v2\nb,unknown,"),
      ElementsAre("A also=10.5555/x", "2101.00001", StartsWith("notice 4"),
                  "b"));
}

TEST(PlainTableTest, SplitsListsOfIds) {
  for (const char* cell :
       {"a;10.5555/3.0.CO;2-X;b", "a | 10.5555/3.0.CO;2-X | b",
        "a, 10.5555/3.0.CO;2-X, b", "a 10.5555/3.0.CO;2-X b",
        "['a', '10.5555/3.0.CO;2-X', 'b']",
        R"(["a","10.5555\/3.0.CO;2-X","b"])"}) {
    EXPECT_THAT(Lines(absl::StrCat("id\treferences\nc\t", cell)),
                ElementsAre("c cites=a|10.5555/3.0.CO;2-X|b"))
        << cell;
  }
  EXPECT_THAT(Lines("id,refs\nReed 2001,Mud 1999"),
              ElementsAre("Reed 2001 cites=Mud 1999"));
}

TEST(PlainTableTest, SplitsListsOfNames) {
  for (const char* cell :
       {"Reed, A.; van Mud, B. C.", "Reed, A., van Mud, B. C.",
        "Reed, A. and van Mud, B. C.", "['Reed, A.', 'van Mud, B. C.']"}) {
    EXPECT_THAT(Lines(absl::StrCat("id\tauthors\nc\t", cell)),
                ElementsAre("c by=Reed, A.|van Mud, B. C."))
        << cell;
  }
  EXPECT_THAT(Lines("id;authors\nc;Ann Reed, B. Mud, and Cy Frog"),
              ElementsAre("c by=Ann Reed|B. Mud|Cy Frog"));
}

TEST(PlainTableTest, ReadsTopicsWithEitherDecimalMark) {
  for (const char* cell :
       {"0.25;0.75", "0,25 0,75", "[0.25, 0.75]", "0.25,0.75"}) {
    EXPECT_THAT(Lines(absl::StrCat("id\ttopics\nc\t", cell)),
                ElementsAre("c topics=0.25|0.75"))
        << cell;
  }
}

TEST(PlainTableTest, NeverMisreadsAMangledIdSilently) {
  EXPECT_THAT(Lines("citing,cited\n12.0,7\n1.2E+11,7\n704.0001,7"),
              ElementsAre(StartsWith("notice 2"), "edge 12 cites=7",
                          StartsWith("bad 3: a spreadsheet"),
                          StartsWith("notice 4"), "edge 704.0001 cites=7"));
}

TEST(PlainTableTest, RestoresAnIdThatKeptAllItsDigits) {
  for (const char* id : {"1,204", "1\u00A0204", "1.204E+03", "1.204000e+03"}) {
    EXPECT_THAT(Lines(absl::StrCat("citing;cited\n", id, ";7")),
                ElementsAre(StartsWith("notice 2"), "edge 1204 cites=7"))
        << id;
  }
  EXPECT_THAT(Lines("citing,cited\n#DIV/0!,7"),
              ElementsAre(StartsWith("bad 2")));
}

TEST(PlainTableTest, LeavesOutARowOfTotals) {
  EXPECT_THAT(Lines("id,title\na,Mud\nTotal,1"),
              ElementsAre("a title=Mud", StartsWith("notice 3")));
}

TEST(PlainTableTest, NeverShiftsCellsSilently) {
  EXPECT_THAT(
      Lines("id,title,abstract\na,Mud,x\nb,Mud, wet,x\nc,Mud, wet,\nd,Mud"),
      ElementsAre("a title=Mud abstract=x", StartsWith("bad 3"),
                  StartsWith("bad 4"), StartsWith("notice 5"), "d title=Mud"));
}

TEST(PlainTableTest, AStrayQuoteCostsAtMostItsRow) {
  EXPECT_THAT(Lines("id,title\na,\"Wet\" mud\nb,5\" reeds"),
              ElementsAre(StartsWith("bad 2"), "b title=5\" reeds"));
  EXPECT_THAT(Lines("id\ttitle\na\t\"Wet\" mud"),
              ElementsAre("a title=\"Wet\" mud"));
}

TEST(PlainTableTest, RefusesAnUnclosedQuoteAndAnOverLongRow) {
  for (const char* text :
       {"id,title\na,\"Mud\nb,Reeds\n", "id,title\na,\"Mud\nb,\"Reeds\"\n"}) {
    EXPECT_THAT(
        Lines(text),
        ElementsAre(StartsWith("error line 2: a quote is never closed")));
  }
  const std::string half(kMaxLineBytes / 2 + 1, 'x');
  EXPECT_THAT(Lines(absl::StrCat("id,title\na,\"", half, "\n", half, "\"")),
              ElementsAre(StartsWith("error line 2: the row is over")));
  EXPECT_THAT(Lines(absl::StrCat("id,title\na", std::string(20'000, ','))),
              ElementsAre(StartsWith("error line 2: the row has over")));
}

TEST(PlainTableTest, NamesTheFlagForOtherEncodings) {
  EXPECT_THAT(Lines("id,title\na,Na\xEFve\nb,Mud"),
              ElementsAre(HasSubstr("--encoding windows-1252"), "b title=Mud"));
}

}  // namespace
}  // namespace citecast
