#include "client/formats/files.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/formats/line_reader.h"
#include "client/formats/unpack.h"
#include "core/base/status_macros.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Members = std::vector<std::pair<std::string, std::string>>;

constexpr std::array kFilters = {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2,
                                 ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_ZSTD};

std::string Pack(int format, int filter, const Members& members) {
  std::string packed(1 << 20, '\0');
  size_t bytes = 0;
  archive* writer = archive_write_new();
  archive_write_set_format(writer, format);
  archive_write_add_filter(writer, filter);
  archive_write_open_memory(writer, packed.data(), packed.size(), &bytes);
  for (const auto& [name, text] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, text.size());
    archive_write_header(writer, entry);
    archive_write_data(writer, text.data(), text.size());
    archive_entry_free(entry);
  }
  EXPECT_EQ(archive_write_free(writer), ARCHIVE_OK);
  return packed.substr(0, bytes);
}

std::string Compress(int filter, const std::string& text) {
  return Pack(ARCHIVE_FORMAT_RAW, filter, {{"text", text}});
}

std::string Numbers() {
  std::mt19937 random(1);
  std::string text;
  while (text.size() < 200'000) absl::StrAppend(&text, random(), "\n");
  return text;
}

class FilesTest : public testing::Test {
 protected:
  ~FilesTest() override { std::filesystem::remove_all(folder_); }

  std::string Save(const std::string& name, const std::string& bytes) const {
    const std::filesystem::path path = folder_ + "/" + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  // "MEMBER:text" for each text that was read whole, and then any error.
  std::vector<std::string> Read(const std::string& bytes,
                                const std::string& encoding = "") const {
    const std::string path = Save("file", bytes);
    std::vector<std::string> texts;
    const absl::Status status =
        ForEachText({path}, encoding, [&](FileText& file) {
          std::string text = file.name().substr(path.size()) + ":";
          while (true) {
            ASSIGN_OR_RETURN(const absl::string_view piece, file.Read());
            if (piece.empty()) break;
            absl::StrAppend(&text, piece);
          }
          texts.push_back(std::move(text));
          return absl::OkStatus();
        });
    if (!status.ok()) texts.emplace_back(status.message());
    return texts;
  }

  const std::string folder_ =
      absl::StrCat(testing::TempDir(), "citecast-files-", getpid());
};

TEST_F(FilesTest, ReadsPlainTextOfAnyLength) {
  for (const std::string& text : {std::string(), std::string("a"), Numbers()}) {
    EXPECT_THAT(Read(text), ElementsAre(":" + text));
  }
}

TEST_F(FilesTest, ReadsEachCompressionAlsoWhenJoined) {
  const std::string text = Numbers();
  for (const int filter : kFilters) {
    EXPECT_TRUE(Read(Compress(filter, text) + Compress(filter, "end")) ==
                std::vector{absl::StrCat(":", text, "end")})
        << filter;
    EXPECT_THAT(Read(Compress(filter, "")), ElementsAre(":")) << filter;
  }
}

TEST_F(FilesTest, TruncatedOrDamagedDataIsAnError) {
  std::vector<std::string> files = {
      Pack(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, {{"a", Numbers()}})};
  for (const int filter : kFilters)
    files.push_back(Compress(filter, Numbers()));
  files.pop_back();  // This writer gives zstd no checksum.
  for (std::string packed : files) {
    packed[packed.size() / 2] ^= 1;
    EXPECT_THAT(Read(packed).back().substr(0, 200), HasSubstr("damaged"));
  }
  files.push_back(Compress(ARCHIVE_FILTER_ZSTD, Numbers()));
  files.push_back(
      Pack(ARCHIVE_FORMAT_TAR, ARCHIVE_FILTER_NONE, {{"a", Numbers()}}));
  for (const std::string& packed : files) {
    for (const size_t bytes : {size_t{600}, packed.size() * 9 / 10}) {
      EXPECT_THAT(Read(packed.substr(0, bytes)).back().substr(0, 200),
                  HasSubstr("truncated"));
    }
  }
}

TEST_F(FilesTest, ReadsTheMembersOfAnArchiveButNotItsClutter) {
  const Members members = {{"d/a.csv", "one"},
                           {"d/README.txt", "no"},
                           {"__MACOSX/a.csv", "no"},
                           {"b.gz", Compress(ARCHIVE_FILTER_GZIP, "two")}};
  EXPECT_THAT(Read(Pack(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, members)),
              ElementsAre("/d/a.csv:one", "/b.gz:two"));
  EXPECT_THAT(Read(Pack(ARCHIVE_FORMAT_TAR, ARCHIVE_FILTER_XZ, members)),
              ElementsAre("/d/a.csv:one", "/b.gz:two"));
}

TEST_F(FilesTest, AsksForASpreadsheetAsCsv) {
  EXPECT_THAT(Read(Pack(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE,
                        {{"[Content_Types].xml", "<Types/>"}})),
              ElementsAre(HasSubstr("save it as CSV")));
}

TEST_F(FilesTest, RefusesWhatExpandsWithoutEnd) {
  for (const char byte : {'\0', '\n'}) {
    const std::string mebibyte =
        Compress(ARCHIVE_FILTER_GZIP, std::string(1 << 20, byte));
    std::string packed;
    for (size_t i = 0; i <= kExpansionStretchBytes >> 20; ++i)
      packed += mebibyte;
    EXPECT_THAT(Read(packed).back().substr(0, 200),
                HasSubstr("times its size"));
  }
}

TEST_F(FilesTest, AByteOrderMarkOverridesTheEncoding) {
  EXPECT_THAT(Read("\xE9", "windows-1252"), ElementsAre(":é"));
  EXPECT_THAT(Read("\xEF\xBB\xBFé", "windows-1252"), ElementsAre(":é"));
  EXPECT_THAT(Read(std::string("\xFE\xFF\0\xE9", 4)), ElementsAre(":é"));
  EXPECT_THAT(Read("\xFF\xFEx"), ElementsAre(HasSubstr("not valid UTF-16")));
  EXPECT_THAT(Read("a", "runes"), ElementsAre(HasSubstr("--encoding")));

  std::string wide = "\xFF\xFE";
  std::string narrow = ":";
  for (int i = 0; i < 100'000; ++i) {
    wide += "\xAC\x20";
    narrow += "€";
  }
  EXPECT_TRUE(Read(wide) == std::vector{narrow});
}

TEST_F(FilesTest, ListsFoldersInOrderWithoutClutter) {
  const std::string second = Save("b/part.gz", "");
  const std::string first = Save("a.csv", "abc");
  for (const char* name : {"b/manifest", ".git/config", "c/notes.md"}) {
    Save(name, "");
  }
  EXPECT_THAT(
      ListFiles({folder_}).value(),
      ElementsAre(testing::FieldsAre(first, 3), testing::FieldsAre(second, 0)));
  EXPECT_FALSE(ListFiles({folder_ + "/c"}).ok());
  EXPECT_FALSE(ListFiles({folder_ + "/missing"}).ok());
}

TEST(LineReaderTest, TakesAnyEndingAndRefusesALongLineAlone) {
  // The first CRLF lies across two pieces.
  const std::string first((64 << 10) - 1, 'a');
  const std::string text = absl::StrCat(
      first, "\r\nb\r\rc\n", std::string(kMaxLineBytes + 1, 'x'), "\nd");
  StringSource source(text);
  LineReader reader(source);
  std::vector<std::string> lines;
  while (const auto line = reader.Next().value()) {
    lines.emplace_back(line->too_long ? "too long" : line->text);
  }
  EXPECT_THAT(lines, ElementsAre(first, "b", "", "c", "too long", "d"));
}

}  // namespace
}  // namespace citecast
