#include "core/text/words.h"

#include <libstemmer.h>
#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <memory>

#include "core/text/markup.h"
#include "core/text/stop_words.h"

namespace citecast {
namespace {

// Longer ones are sequences, hashes and the like.
constexpr int32_t kLongestWord = 40;

icu::UnicodeString FromUtf8(absl::string_view text) {
  return icu::UnicodeString::fromUTF8(
      {text.data(), static_cast<int32_t>(text.size())});
}

// ICU's rules are linked into the program, so making these cannot fail.
icu::BreakIterator& WordBreaks() {
  UErrorCode error = U_ZERO_ERROR;
  thread_local std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), error));
  return *breaks;
}

}  // namespace

void ForEachWord(absl::string_view text,
                 absl::FunctionRef<void(absl::string_view)> visit) {
  UErrorCode error = U_ZERO_ERROR;
  icu::UnicodeString folded =
      icu::Normalizer2::getNFKCCasefoldInstance(error)->normalize(
          FromUtf8(StripMarkup(text)), error);
  folded.findAndReplace(u"\u2019", u"'");
  // Normalising splits the Thai vowel am, which the dictionary knows only
  // whole.
  folded.findAndReplace(u"\u0E4D\u0E32", u"\u0E33");
  icu::BreakIterator& breaks = WordBreaks();
  breaks.setText(folded);
  std::string word;
  for (int32_t start = 0, end = 0;
       (end = breaks.next()) != icu::BreakIterator::DONE; start = end) {
    // ICU calls whatever ends in a digit a number, "p53" too.
    const bool is_word = breaks.getRuleStatus() >= UBRK_WORD_LETTER ||
                         u_isalpha(folded.char32At(start)) != 0;
    if (!is_word || end - start > kLongestWord) continue;
    word.clear();
    visit(folded.tempSubStringBetween(start, end).toUTF8String(word));
  }
}

std::string Unaccented(absl::string_view word) {
  UErrorCode error = U_ZERO_ERROR;
  icu::UnicodeString letters =
      icu::Normalizer2::getNFDInstance(error)->normalize(FromUtf8(word), error);
  // Other scripts' marks are vowels, and stay.
  for (int32_t i = letters.length(); i-- > 0;) {
    if (ublock_getCode(letters[i]) == UBLOCK_COMBINING_DIACRITICAL_MARKS)
      letters.remove(i, 1);
  }
  std::string result;
  return letters.toUTF8String(result);
}

std::string StemOf(absl::string_view word) {
  const std::string plain = Unaccented(word);
  if (plain.size() < 2 || IsStopWord(plain)) return "";
  thread_local std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)>
      stemmer(sb_stemmer_new("english", "UTF_8"), &sb_stemmer_delete);
  const sb_symbol* stem = sb_stemmer_stem(
      stemmer.get(), reinterpret_cast<const sb_symbol*>(plain.data()),
      static_cast<int>(plain.size()));
  return {reinterpret_cast<const char*>(stem),
          static_cast<size_t>(sb_stemmer_length(stemmer.get()))};
}

}  // namespace citecast
