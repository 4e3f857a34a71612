#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/client/formats/tables/transcript.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(OpenCitationsTest, ReadsEachKindOfIdAndDatesTheCitedPaper) {
  EXPECT_THAT(
      Lines(
          "oci,citing,cited,creation,timespan\n"
          "1,10.5555/B,10.5555/a,2010-03-04,P1Y2M10D\n"
          "2,omid:br/2,omid:br/1,2010-03,-P0Y2M\n"
          "3,omid:br/2 openalex:W2000000002 doi:10.5555/b,issn:1 pmid:7,2010,\n"
          "4,,omid:br/1,2010,P1Y\n"),
      ElementsAre(
          "10.5555/a 2008-12-22 derived",
          "10.5555/b 2010-03-04 listed cites=10.5555/a",
          "omid:br/1 2010-05-01 rough",
          "omid:br/2 2010-03-01 listed cites=omid:br/1", "pmid:7",
          "10.5555/b 2010-01-01 listed cites=pmid:7 also=omid:br/2|W2000000002",
          StartsWith("bad 5")));
}

TEST(EdgeListTest, ReadsPairsOfIds) {
  EXPECT_THAT(
      Lines(
          "# A graph\n# FromNodeId\tToNodeId\n0001001\t9304045\n7  0\n1 2 3\n"),
      ElementsAre("edge 1001 cites=9304045", "edge 7 cites=0",
                  StartsWith("bad 5")));
  EXPECT_THAT(Lines("p2,p1\n"), ElementsAre("edge p2 cites=p1"));
}

TEST(EdgeListTest, OnlyArxivNumbersAreCrossListed) {
  EXPECT_THAT(
      Lines("0001001\t2000-01-03\n111001\t2000-01-09\n0111001\t2001-11-01"),
      ElementsAre("details 1001 2000-01-03", "details 1001 2000-01-09 derived",
                  "details 111001 2001-11-01"));
  EXPECT_THAT(Lines("111001 2000-01-09"),
              ElementsAre("details 111001 2000-01-09"));
}

TEST(WebOfScienceTest, ReadsPlainText) {
  EXPECT_THAT(Lines("FN Clarivate\nVR 1.0\nPT J\nAU Reed, A\n   Mud, B\nTI "
                    "Wet\n   Mud\nSO PONDS\n   WEEKLY\n"
                    "CR Frog, C, 1990, PONDS, DOI [DOI 10.5555/A, 10.5555/b]\n "
                    "  Toad D, 1980, NOTES\n"
                    "PD SEP-OCT\nPY 2000\nDI 10.5555/C\nUT WOS:1\nER\n\n"
                    "PT J\nPD JUN\nPY 2003\nEA DEC 2002\nUT WOS:2\nER\n"
                    "PT J\nPD FEB 11\nPY 2003\nUT WOS:3\nER\n"
                    "PT J\nPD SPR\nPY 2003\nUT WOS:4\nER\nPT J\nUT WOS:5\n"),
              ElementsAre(StartsWith("no id 3"),
                          "10.5555/c 2000-09-01 title=Wet Mud by=Reed, A|Mud, "
                          "B cites=10.5555/a also=WOS:1",
                          "WOS:2 2002-12-01", "WOS:3 2003-02-11",
                          "WOS:4 2003-01-01", HasSubstr("cut short")));
}

TEST(WebOfScienceTest, AReferenceWithoutADoiHasItsPapersKey) {
  const Transcript read = Transcribe(
      "PT\tAU\tTI\tCR\tPY\tVL\tBP\tAR\tUT\n"
      "J\tde Reed, AB; Mud, C\tOne\t\t1999\t4\t17\t\tWOS:1\t\n"
      "J\tFrog, C\tTwo\t\t2000\t5\t\te12\tWOS:2\t\n"
      "J\tToad, D\tThree\tDEREED A, 1999, PONDS, V4, P17; Frog C. D., 2000, "
      "PONDS, V5, ARTN e12\t2001\t\t\t\tWOS:3\t\n");
  ASSERT_EQ(read.records.size(), 3);
  EXPECT_NE(read.records[0].match_key, read.records[1].match_key);
  EXPECT_THAT(
      read.records[2].paper.references,
      ElementsAre(read.records[0].match_key, read.records[1].match_key));
  EXPECT_EQ(read.records[2].match_key, "");
}

TEST(WebOfScienceTest, SaysHowToExportReferences) {
  EXPECT_THAT(
      Lines("FN Clarivate\nPT J\nUT WOS:1\nER\nEF"),
      ElementsAre("WOS:1", HasSubstr("Full Record and Cited References")));
}

TEST(ScopusTest, UsesReferencesOnlyIfTheyHoldDois) {
  const std::string start =
      "Authors,Year,DOI,Abstract,EID,References\n\"Reed A., Mud "
      "B.\",2001,10.5555/B,Wet. © 2001 Ponds,2-s2.0-1,";
  const std::string paper =
      "10.5555/b 2001-01-01 abstract=Wet. by=Reed A.|Mud B.";
  EXPECT_THAT(Lines(start + "\"Frog C., Calls, (1990)\""),
              ElementsAre(StartsWith("no id"), paper + " also=2-s2.0-1",
                          StartsWith("unusable 0")));
  EXPECT_THAT(Lines(start + "\"Frog C., (1990), https://doi.org/10.5555/A.\""),
              ElementsAre(paper + " cites=10.5555/a also=2-s2.0-1"));
}

}  // namespace
}  // namespace citecast
