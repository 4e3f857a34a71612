#include "core/text/words.h"

#include <array>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "core/text/vocabulary.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

// The words that count.
std::vector<std::string> Words(absl::string_view text) {
  std::vector<std::string> words;
  ForEachWord(text, [&](absl::string_view word) {
    if (!StemOf(word).empty()) words.emplace_back(word);
  });
  return words;
}

std::string Joined(absl::string_view text) {
  return absl::StrJoin(Words(text), " ");
}

TEST(WordsTest, GrammarNumbersAndPunctuationAreDropped) {
  EXPECT_EQ(Joined("On the 2 black-holes of 1997.Strings: it’s a (brane)!"),
            "black holes strings brane");
  EXPECT_THAT(Words(std::string(41, 'x')), IsEmpty());
}

TEST(WordsTest, ANameMayHoldDigits) {
  EXPECT_EQ(Joined("p53, BRCA1 and CO₂ in 3D, 1.5"), "p53 brca1 co2 3d");
}

TEST(WordsTest, TexLeavesItsWords) {
  EXPECT_EQ(
      Joined(
          R"(\emph{Exact} {\bf results} for $\mathcal{N}=4$ on $AdS_5\times S^5$)"),
      "exact results ads times");
  EXPECT_EQ(
      Joined(R"(first\\second~third \textit{fourth}fifth $\frac{\alpha}{2}$)"),
      "first second third fourthfifth alpha");
}

TEST(WordsTest, TagsArePassedOverButInequalitiesAreText) {
  EXPECT_EQ(
      Joined("<jats:p>Gene <jats:italic>editing</jats:italic></jats:p><br/>"
             R"(<a href="https://example.org/page">link</a><br />)"),
      "gene editing link");
  EXPECT_EQ(Joined("mass<energy and spin>charge"), "mass energy spin charge");
  EXPECT_EQ(Joined("$low<high$, $left>small$"), "low high small");
}

TEST(WordsTest, EntitiesAreRead) {
  EXPECT_EQ(Joined("cats&amp;dogs&nbsp;&#102;ish &#x62;irds salt&pepper"),
            "cats dogs fish birds salt pepper");
}

TEST(WordsTest, EverySpellingOfAWordIsOneTerm) {
  const std::vector<std::vector<const char*>> groups = {
      {"Schrödinger", "SCHRÖDINGER", "Schro\u0308dinger", "Schrodinger",
       R"(Schr\"odinger)", R"(Schr\"{o}dinger)", R"(Schr{\"o}dinger)",
       "Schr&ouml;dinger", "Schr&#246;dinger", "Schrödinger’s"},
      {"Čech", R"(\v{C}ech)", R"(\v Cech)"},
      {"Gauß", "GAUSS", R"(Gau{\ss})"},
      {"field", "ﬁelds", "Ｆｉｅｌｄ", "fie\u00ADld"},
      {"ΘΕΩΡΊΑ", "θεωρία"}};
  Vocabulary vocabulary;
  for (Term term = 0; term < groups.size(); ++term) {
    for (const char* spelling : groups[term]) {
      EXPECT_THAT(vocabulary.Add(spelling, "").terms, ElementsAre(term))
          << spelling;
    }
  }
}

TEST(WordsTest, ScriptsWithoutSpacesAreSplit) {
  EXPECT_THAT(Words("我们研究黑洞的量子理论。"),
              IsSupersetOf({"研究", "黑洞", "量子", "理论"}));
  EXPECT_THAT(Words("宇宙のエネルギーを観測する"),
              IsSupersetOf({"宇宙", "エネルギー", "観測"}));
  EXPECT_THAT(Words("ทฤษฎีและพลังงาน"), IsSupersetOf({"ทฤษฎี", "พลังงาน"}));
}

TEST(WordsTest, ThaiWordsWithTheVowelAmStayWhole) {
  EXPECT_THAT(Words("การคำนวณจำนวนน้ำ"), IsSupersetOf({"คำนวณ", "จำนวน", "น้ำ"}));
}

TEST(WordsTest, BrokenMarkupLosesNoWordOutsideIt) {
  constexpr std::array kPieces = {"<",   ">",        "</",   "&",   "&#",
                                  "&#x", ";",        "\\",   "\\v", "{",
                                  "$",   "99999999", "d800", "é",   "0"};
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string text = "start ";
    for (size_t n = random() % 6; n > 0; --n)
      text += kPieces[random() % kPieces.size()];
    ASSERT_THAT(Words(text), IsSupersetOf({"start"})) << text;
    ASSERT_THAT(Words(text + ". end2"), IsSupersetOf({"start", "end2"}))
        << text;
  }
}

TEST(VocabularyTest, ATermIsShownAsItsCommonestWord) {
  Vocabulary vocabulary;
  const Text text = vocabulary.Add("Dualities", "Duality and duality");
  EXPECT_THAT(text.terms, ElementsAre(0, 0, 0));
  EXPECT_EQ(text.title_terms, 1);
  EXPECT_EQ(vocabulary.WordFor(0), "duality");
  vocabulary.Add("dualities, dualities", "");
  EXPECT_EQ(vocabulary.WordFor(0), "dualities");
}

TEST(VocabularyTest, FindKnowsOtherFormsAndAddsNothing) {
  Vocabulary vocabulary;
  vocabulary.Add("rotating strings", "");
  EXPECT_THAT(vocabulary.Find("A string", "rotates slowly").terms,
              ElementsAre(1, 0));
  EXPECT_EQ(vocabulary.size(), 2);
}

}  // namespace
}  // namespace citecast
