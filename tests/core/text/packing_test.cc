#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "core/text/packed_text.h"
#include "core/text/pair_postings.h"
#include "gtest/gtest.h"

namespace citecast {
namespace {

TEST(PackedTextTest, GivesBackTermsOfEveryWidth) {
  std::mt19937 random(1);
  for (size_t size = 0; size < 300; ++size) {
    Text text{std::vector<Term>(size),
              static_cast<uint32_t>(random() % (size + 1))};
    for (size_t i = 0; i < size; ++i) text.terms[i] = random() >> (i % 32);
    const PackedText packed(text);
    ASSERT_EQ(packed.empty(), size == 0);
    ASSERT_EQ(packed.Unpack().terms, text.terms);
    ASSERT_EQ(packed.Unpack().title_terms, text.title_terms);
    const auto title = absl::MakeSpan(text.terms).first(text.title_terms);
    for (const Term term : text.terms)
      ASSERT_EQ(packed.TitleHas(term), std::ranges::count(title, term) > 0);
  }
}

TEST(PairPostingsTest, FollowsAMapOfSets) {
  constexpr uint32_t kKeys = 8;
  std::mt19937 random(2);
  PairPostings postings;
  std::map<uint32_t, std::set<uint32_t>> plain;
  for (int step = 0; step < 3000; ++step) {
    const uint32_t key = random() % kKeys;
    const uint32_t posting = random() % (key + 1) * (INT32_MAX / (kKeys - 1));
    if (plain[key].insert(posting).second) {
      postings.Add(key, posting);
    } else {
      plain[key].erase(posting);
      postings.Remove(key, posting);
    }
    for (uint32_t each = 0; each < kKeys; ++each)
      ASSERT_TRUE(std::ranges::equal(postings.Of(each), plain[each])) << step;
  }
}

}  // namespace
}  // namespace citecast
