#include "core/simulation/text.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"

namespace citecast::simulation {
namespace {

constexpr auto kOnsets = std::to_array<std::string_view>(
    {"b", "br", "d", "dr", "f",  "fl", "g", "gr", "k", "kl",
     "l", "m",  "n", "p",  "pr", "r",  "s", "st", "t", "v"});
constexpr std::string_view kVowels = "aeiou";
constexpr std::string_view kEndings = "kmp";
constexpr uint64_t kSyllables = kOnsets.size() * kVowels.size();

// Most frequent first.
constexpr auto kFunctionWords = std::to_array<std::string_view>(
    {"the",  "of",    "and",  "a",   "in",    "to",   "we",      "is",
     "for",  "that",  "with", "on",  "are",   "this", "by",      "as",
     "an",   "which", "be",   "it",  "from",  "at",   "these",   "has",
     "have", "its",   "our",  "not", "their", "or",   "between", "both"});

// Word numbers: first the general words, then the stock of terms, then the rare
// words. Background text runs through all three.
constexpr uint32_t kGeneralWords = 500;
constexpr uint32_t kTerms = 4'000;
constexpr uint32_t kTermsPerTopic = 200;

constexpr double kTitleWords = 8;
constexpr double kTitleLogDeviation = 0.35;
constexpr double kTitleFunctionWordChance = 0.25;
constexpr double kAbstractWords = 94;
constexpr double kAbstractLogDeviation = 0.45;
constexpr double kAbstractFunctionWordChance = 0.4;
constexpr uint32_t kMinSentenceWords = 10;
constexpr uint32_t kMaxSentenceWords = 32;

// Of content words.
constexpr double kRepeatChance = 0.15;
constexpr double kBackgroundChance = 0.35;

}  // namespace

void AppendMadeUpWord(uint64_t number, std::string& text) {
  // One syllable for each digit in base kSyllables. Mixing in the last syllable
  // is reversible, and keeps the common words from all rhyming.
  uint64_t syllable = 0;
  for (int written = 0; number > 0 || written < 2; ++written) {
    syllable = (37 * (number % kSyllables) + 13 * syllable + 7) % kSyllables;
    number /= kSyllables;
    text += kOnsets[syllable % kOnsets.size()];
    text += kVowels[syllable / kOnsets.size()];
  }
  text += kEndings[syllable % kEndings.size()];
}

Vocabulary::Vocabulary(uint64_t seed, uint32_t topics) {
  Random random(seed, Stream::kVocabulary);
  std::vector<uint32_t> stock(kTerms);
  std::iota(stock.begin(), stock.end(), kGeneralWords);
  for (uint32_t topic = 0; topic < topics; ++topic) {
    for (uint32_t rank = 0; rank < kTermsPerTopic; ++rank) {
      std::swap(stock[rank], stock[random.Between(rank, kTerms - 1)]);
    }
    terms_.emplace_back(stock.begin(), stock.begin() + kTermsPerTopic);
  }
}

uint64_t Vocabulary::TopicWord(uint32_t topic, uint64_t rank) const {
  if (rank < kTermsPerTopic) return terms_[topic][rank];
  return kGeneralWords + kTerms + (rank - kTermsPerTopic);
}

TextWriter::TextWriter(uint64_t seed, uint32_t topics)
    : vocabulary_(seed, topics), random_(seed, Stream::kText) {}

void TextWriter::Write(const TopicMix& mix, std::string& title,
                       std::string& abstract) {
  used_.clear();
  title.clear();
  AppendSentence(mix,
                 2 + random_.SkewedCount(kTitleWords - 2, kTitleLogDeviation),
                 kTitleFunctionWordChance, title);

  abstract.clear();
  uint64_t left = random_.SkewedCount(kAbstractWords, kAbstractLogDeviation);
  while (left > 0) {
    const uint64_t words = std::min<uint64_t>(
        left, random_.Between(kMinSentenceWords, kMaxSentenceWords));
    AppendSentence(mix, words, kAbstractFunctionWordChance, abstract);
    left -= words;
    abstract += left > 0 ? ". " : ".";
  }
}

// At one scale s, rank r has a chance near s / (s + r)^2. A mixture of doubling
// scales falls as 1 / r between the smallest and the largest, and as 1 / r^2
// beyond. Real text has both slopes, and the second makes the vocabulary grow
// as the square root of the text's length.
uint64_t TextWriter::DrawRank(uint32_t min_scale_bits,
                              uint32_t max_scale_bits) {
  const double scale = 1U << random_.Between(min_scale_bits, max_scale_bits);
  return static_cast<uint64_t>(scale / (1 - random_.Uniform()) - scale);
}

uint64_t TextWriter::DrawContentWord(const TopicMix& mix) {
  if (!used_.empty() && random_.Chance(kRepeatChance)) {
    return used_[random_.Below(used_.size())];
  }
  if (random_.Chance(kBackgroundChance)) return DrawRank(4, 10);
  const uint32_t topic = mix.Draw(random_);
  return vocabulary_.TopicWord(topic, DrawRank(3, 6));
}

void TextWriter::AppendSentence(const TopicMix& mix, uint64_t words,
                                double function_word_chance,
                                std::string& text) {
  const size_t start = text.size();
  for (uint64_t word = 0; word < words; ++word) {
    if (word > 0) text += ' ';
    if (word + 1 < words && random_.Chance(function_word_chance)) {
      text += kFunctionWords[DrawRank(1, 4) % kFunctionWords.size()];
    } else {
      used_.push_back(DrawContentWord(mix));
      AppendMadeUpWord(used_.back(), text);
    }
  }
  text[start] = absl::ascii_toupper(text[start]);
}

}  // namespace citecast::simulation
