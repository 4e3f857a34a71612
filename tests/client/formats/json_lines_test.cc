#include <unistd.h>
#include <zlib.h>

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/formats/json_lines_reader.h"
#include "client/formats/json_lines_writer.h"
#include "client/formats/line_reader.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr const char* kPlain = "wT";
constexpr const char* kGzip = "w1";
constexpr const char* kPaperA = "{\"id\":\"a\",\"references\":[]}\n";

class JsonLinesTest : public testing::Test {
 protected:
  ~JsonLinesTest() override { unlink(path_.c_str()); }

  void Save(const std::string& text, const char* mode) const {
    gzFile file = gzopen(path_.c_str(), mode);
    gzfwrite(text.data(), 1, text.size(), file);
    ASSERT_EQ(gzclose(file), Z_OK);
  }

  // Each record as text: a paper as it is written, or "LINE: cause".
  std::vector<std::string> Load() const {
    LineReader lines = LineReader::Open(path_).value();
    JsonLinesReader reader(lines);
    std::vector<std::string> records;
    while (true) {
      const absl::StatusOr<std::optional<Event>> next = reader.Next();
      if (!next.ok()) {
        records.push_back(absl::StrCat("stopped: ", next.status().message()));
      }
      if (!next.ok() || !next->has_value()) return records;
      const Event::Kind& kind = (*next)->kind;
      if (const auto* paper = std::get_if<PaperEvent>(&kind)) {
        AppendJsonLine(*paper, records.emplace_back());
      } else if (const auto* citation = std::get_if<CitationEvent>(&kind)) {
        records.push_back(absl::StrCat(citation->citer, " cites ",
                                       citation->cited,
                                       citation->time ? ", dated" : ""));
      } else {
        records.push_back(absl::StrCat(lines.line_number(), ": ",
                                       std::get<MalformedEvent>(kind).reason));
      }
    }
  }

  std::vector<std::string> Read(const std::string& text) const {
    Save(text, kPlain);
    return Load();
  }

  const std::string path_ =
      absl::StrCat(testing::TempDir(), "citecast-", getpid(), ".jsonl");
};

TEST_F(JsonLinesTest, EveryFieldSurvivesARoundTrip) {
  const std::string line =
      R"({"id":"a","time":"2001-04-23T15:04:05.5Z","title":"\"Gödel\"\n","abstract":"x\\y",)"
      R"("authors":["A","B"],"references":["b"],"topics":[0,0.1,0.33333334],"aliases":["c"]})"
      "\n";
  EXPECT_THAT(Read(line), ElementsAre(line));
}

TEST_F(JsonLinesTest, ReadsBareCitations) {
  EXPECT_THAT(Read(R"({"citer":"a","cited":2})"
                   "\n"
                   R"({"citer":"a","cited":"c","time":2001})"),
              ElementsAre("a cites 2", "a cites c, dated"));
}

TEST_F(JsonLinesTest, TakesAFileAsPeopleSaveIt) {
  EXPECT_THAT(
      Read(
          "\xEF\xBB\xBF{\"ID\": \"a\"}\r\n\r\n \t\n"
          R"({"Id": 7, "TIME": 2001, "title": null, "authors": "", "References": [1, 2.0, null], "extra": {}})"),
      ElementsAre(
          kPaperA,
          R"({"id":"7","time":"2001-01-01T00:00:00Z","references":["1","2"]})"
          "\n"));
}

TEST_F(JsonLinesTest, NamesTheLineAndCauseOfEachBadRecordAndGoesOn) {
  EXPECT_THAT(
      Read(R"({"id": "a"
["a"]

{"title": "t"}
{"id": 704.001}
{"id": "a", "ID": "b"}
{"id": "a", "references": "b"}
{"id": "a", "topics": [-1]}
{"id": "a", "topics": [1e300]}
{"id": "a", "time": "03/04/2001"}
{"id": "a", "citer": "b", "cited": "c"}
{"citer": "a"}
)"
           "{\"id\": \"\xE9\"}\n" +
           std::string(100'000, '[') + "\n" + kPaperA),
      ElementsAre(
          StartsWith("1: each line must be"),
          StartsWith("2: each line must be"), StartsWith("4: id: missing"),
          StartsWith("5: id: must be text"), "6: id: given twice",
          StartsWith("7: references: must be a list"),
          StartsWith("8: topics: "), StartsWith("9: topics: "),
          StartsWith("10: time: "), StartsWith("11: id: belongs to a paper"),
          StartsWith("12: cited: "), StartsWith("13: the line is not UTF-8"),
          StartsWith("14: each line must be"), kPaperA));
}

TEST_F(JsonLinesTest, NamesUtf16) {
  EXPECT_THAT(Read(std::string("\xFF\xFE{\0}\0", 6)),
              ElementsAre(HasSubstr("UTF-16")));
}

TEST_F(JsonLinesTest, ReadsGzipAndStopsWhereItIsTruncated) {
  constexpr int kPapers = 30'000;
  std::string text;
  for (int i = 0; i < kPapers; ++i)
    absl::StrAppend(&text, "{\"id\":", i, "}\n");
  Save(text, kGzip);
  const std::vector<std::string> whole = Load();
  ASSERT_THAT(whole, SizeIs(kPapers));
  EXPECT_EQ(whole, Read(text));

  Save(text, kGzip);
  std::filesystem::resize_file(path_, std::filesystem::file_size(path_) / 2);
  const std::vector<std::string> cut = Load();
  ASSERT_GT(cut.size(), 2);
  EXPECT_EQ(cut.back(), "stopped: the gzip data is truncated");
  EXPECT_EQ(cut[cut.size() - 2], whole[cut.size() - 2]);
}

TEST_F(JsonLinesTest, RefusesALineOverTheLimitAlone) {
  const std::string record = R"({"id":"a"})";
  const std::string longest =
      record + std::string(kMaxLineBytes - record.size(), ' ');
  EXPECT_THAT(
      Read(absl::StrCat(longest, "\n", longest, " \n", longest, longest, "\n",
                        kPaperA)),
      ElementsAre(kPaperA, StartsWith("2: the line is over the limit"),
                  StartsWith("3: the line is over the limit"), kPaperA));
}

TEST_F(JsonLinesTest, GivesUpOnALineWithoutEnd) {
  Save("", kPlain);
  std::filesystem::resize_file(path_, 16 * kMaxLineBytes);
  EXPECT_THAT(Load(), ElementsAre(StartsWith("stopped: the line is far over")));
}

}  // namespace
}  // namespace citecast
