#include "client/cli/terminal.h"

#include "client/cli/table.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

TEST(PrintableTest, KeepsOrdinaryText) {
  EXPECT_EQ(Printable(R"(Gödel's "$\alpha$" 論文)"),
            R"(Gödel's "$\alpha$" 論文)");
}

TEST(PrintableTest, EscapesWhatCouldSteerATerminal) {
  EXPECT_EQ(Printable("é\x1b[2J\r\n\x7f"), R"(é\x1b[2J\r\n\x7f)");
  EXPECT_EQ(Printable(absl::string_view("a\0b", 3)), R"(a\x00b)");
  EXPECT_EQ(Printable("\u009b2J"), "\\u009b2J");
  EXPECT_EQ(Printable("a\u202ez\u202c"), "a\\u202ez\\u202c");
  EXPECT_EQ(Printable("\x9bJ"), R"(\x9bJ)");
}

TEST(TableTest, AlignsByCharactersAfterEscaping) {
  Table table("lrl");
  table.Add("é", 1, "x");
  table.Add("a\n", 100);
  EXPECT_EQ(table.ToString(), "é      1  x\na\\n  100\n");
}

}  // namespace
}  // namespace citecast
