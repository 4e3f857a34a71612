#include "core/text/authors.h"

#include "gtest/gtest.h"

namespace citecast {
namespace {

TEST(AuthorKeyTest, JoinsTheSpellingsOfAName) {
  for (const char* name :
       {"John Smith",       "J. Smith",        "J.A. Smith",
        "John A. Smith",    "Smith, J.",       "Smith, John A.",
        "Smith J",          "Smith JA",        "Smith J.",
        "Smith J.A.",       "Smith J. A.",     "Smith J.-P.",
        "Smith J.A.B.",     "JOHN SMITH",      " john  smith ",
        "John Smith Jr.",   "John Smith, Jr.", "John Smith III",
        "Smith, Jr., John", "Jöhn Smíth"}) {
    EXPECT_EQ(AuthorKey(name), "j smith") << name;
  }
}

TEST(AuthorKeyTest, KeepsOtherNamesApart) {
  EXPECT_EQ(AuthorKey("Kate Smith"), "k smith");
  EXPECT_EQ(AuthorKey("Plato"), "plato");
  EXPECT_EQ(AuthorKey("Лев Ландау"), "л ландау");
  EXPECT_EQ(AuthorKey(" A5023888391 "), "a5023888391");
  EXPECT_EQ(AuthorKey(" ., "), "");
}

}  // namespace
}  // namespace citecast
