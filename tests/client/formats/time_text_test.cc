#include "client/formats/time_text.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::HasSubstr;

std::string Read(const char* text) {
  const absl::StatusOr<absl::Time> time = ParseTime("time", text);
  return time.ok() ? FormatRfc3339(*time)
                   : std::string(time.status().message());
}

TEST(ParseTimeTest, ReadsATimeOfDayHoweverSpelled) {
  for (const char* text :
       {"2001-04-23T15:04:00Z", "2001-04-23t15:04:00.000z",
        "2001-04-23T17:04:00+02:00", "2001-04-23 10:04:00 -0500",
        "2001-04-23T15:04:00", " 2001-04-23 15:04 ", "2001/04/23 15:04:00 UTC",
        "4/23/2001 3:04 PM", "23.04.2001 15:04",
        "Mon, 23 Apr 2001 15:04:00 GMT"}) {
    EXPECT_EQ(Read(text), "2001-04-23T15:04:00Z") << text;
  }
  EXPECT_EQ(Read("2001-04-23T15:04:05.25Z"), "2001-04-23T15:04:05.25Z");
}

TEST(ParseTimeTest, ReadsADateHoweverSpelled) {
  for (const char* text :
       {"2001-04-23", "2001-4-23", "2001/04/23", "20010423", "23/04/2001",
        "04/23/2001", "23 Apr 2001", "April 23, 2001", "Apr. 23rd, 2001",
        "2001 APR 23", "Monday, April 23, 2001", "23-Apr-2001", "20010423.0"}) {
    EXPECT_EQ(Read(text), "2001-04-23T00:00:00Z") << text;
  }
  EXPECT_EQ(Read("04/04/2001"), "2001-04-04T00:00:00Z");
}

TEST(ParseTimeTest, AMonthOrAYearMeansItsStart) {
  for (const char* text : {"2001-04", "2001/4", "04/2001", "Apr 2001"}) {
    EXPECT_EQ(Read(text), "2001-04-01T00:00:00Z") << text;
  }
  for (const char* text : {"1665", "1665.0", "1,665"}) {
    EXPECT_EQ(Read(text), "1665-01-01T00:00:00Z") << text;
  }
  EXPECT_EQ(Read("Sept. 2001"), "2001-09-01T00:00:00Z");
  EXPECT_EQ(Read("August 2001"), "2001-08-01T00:00:00Z");
}

TEST(ParseTimeTest, DoesNotGuess) {
  EXPECT_THAT(Read("03/04/2001"), HasSubstr("is ambiguous"));
  for (const char* text :
       {"", "soon", "01/02/03", "2001-02-30", "2001-13", "200111", "988038240",
        "2001-04-23T25:00", "2001-04-23T15:61:00Z", "2001-00", "2001.1",
        "Apr-01", "37004", "infinite-future", "2001-04-23 15:04 EST"}) {
    EXPECT_THAT(Read(text), HasSubstr("is not a time")) << text;
  }
}

TEST(FormatRfc3339Test, AgreesWithTheGeneralFormatterAndReadsBack) {
  for (int64_t seconds = -62'000'000'000; seconds < 250'000'000'000;
       seconds += 987'654'321) {
    const absl::Time time = absl::FromUnixSeconds(seconds);
    const std::string text =
        absl::FormatTime("%E4Y-%m-%dT%H:%M:%SZ", time, absl::UTCTimeZone());
    EXPECT_EQ(FormatRfc3339(time), text);
    EXPECT_EQ(Read(text.c_str()), text);
  }
}

}  // namespace
}  // namespace citecast
