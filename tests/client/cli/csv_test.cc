#include "client/cli/csv.h"

#include <string>

#include "gtest/gtest.h"

namespace citecast {
namespace {

TEST(CsvTest, QuotesTextAndLeavesNumbersBare) {
  Csv csv;
  csv.Add("a, \"b\"\nc", -1.5, "");
  csv.Add(7);
  EXPECT_EQ(csv.text(), "\"a, \"\"b\"\"\nc\",-1.5,\"\"\r\n7\r\n");
}

TEST(CsvTest, KeepsAFormulaAsText) {
  for (const std::string start : {"=", "+", "-", "@", "\t", "\r"}) {
    Csv csv;
    csv.Add(start + "1");
    EXPECT_EQ(csv.text(), "\"'" + start + "1\"\r\n");
  }
}

}  // namespace
}  // namespace citecast
