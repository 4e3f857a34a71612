#include "core/text/similarity_index.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "gtest/gtest.h"

namespace citecast {
namespace {

// By term, which is paired with -1, or by pair of terms.
using Bag = std::map<std::pair<int64_t, int64_t>, double>;

Bag BagOf(const Text& text) {
  Bag bag;
  for (size_t i = 0; i < text.terms.size(); ++i) {
    const double times = i < text.title_terms ? 2 : 1;
    bag[{-1, text.terms[i]}] += times;
    if (i > 0 && i != text.title_terms)
      bag[{text.terms[i - 1], text.terms[i]}] += times;
  }
  for (auto& [key, count] : bag) count = 1 + std::log(std::min(count, 8.0));
  return bag;
}

std::vector<double> Cosines(const Text& query, const std::vector<Text>& texts) {
  Bag papers_with;
  for (const Text& text : texts) {
    for (const auto& [key, weight] : BagOf(text)) ++papers_with[key];
  }
  const auto rarity = [&](const Bag::key_type& key) {
    return 1 + std::log(static_cast<double>(texts.size() + 1) /
                        (papers_with.at(key) + 1));
  };
  Bag own = BagOf(query);
  double own_squares = 0;
  for (auto& [key, weight] : own) {
    weight *= papers_with.contains(key) ? rarity(key) : 0;
    own_squares += weight * weight;
  }
  std::vector<double> cosines;
  for (const Text& text : texts) {
    double dot = 0;
    double squares = 0;
    for (const auto& [key, count] : BagOf(text)) {
      const double weight = count * rarity(key);
      dot += weight * own[key];
      // The terms stand in for the pairs too.
      if (key.first == -1)
        squares += 2.2 * weight * weight * (papers_with[key] > 1 ? 1 : 0.1);
    }
    cosines.push_back(
        dot == 0 ? 0 : std::min(1.0, dot / std::sqrt(squares * own_squares)));
  }
  return cosines;
}

Text Draw(std::mt19937& random) {
  Text text{std::vector<Term>(4 + random() % 20),
            static_cast<uint32_t>(random() % 5)};
  for (Term& term : text.terms) {
    const uint32_t range = 1 + random() % 40;
    term = random() % range;
  }
  return text;
}

TEST(SimilarityIndexTest, MatchesAPlainCosineAfterCorrectionsAndRemovals) {
  constexpr uint32_t kPapers = 60;
  std::mt19937 random(1);
  SimilarityIndex index;
  std::vector<Text> texts;
  const auto text_of = [&](uint32_t paper) { return texts.at(paper); };
  for (uint32_t paper = 0; paper < kPapers; ++paper)
    index.Add(paper, texts.emplace_back(Draw(random)), text_of);

  for (int change = 0; change < 40; ++change) {
    const uint32_t changed = random() % kPapers;
    index.Remove(changed, texts[changed]);
    texts[changed] = change % 3 == 0 ? Text() : Draw(random);
    index.Add(changed, texts[changed], text_of);
    std::vector<float> norms(kPapers);
    for (uint32_t paper = 0; paper < kPapers; ++paper)
      norms[paper] = index.InverseNorm(texts[paper]);

    const Text query = Draw(random);
    const std::vector<double> cosines = Cosines(query, texts);
    std::vector<double> best = cosines;
    std::sort(best.rbegin(), best.rend());
    std::erase(best, 0.0);
    const size_t count = change % 2 == 0 ? 5 : kPapers;
    const auto found = index.Search(query, norms, kPapers, UINT32_MAX, count);
    ASSERT_EQ(found.size(), std::min(count, best.size()));
    for (size_t rank = 0; rank < found.size(); ++rank) {
      ASSERT_NEAR(found[rank].cosine, best[rank], 1e-3);
      ASSERT_NEAR(found[rank].cosine, cosines[found[rank].paper], 1e-3);
    }
    for (const Similar& similar : index.Search(query, norms, 30, 7, kPapers)) {
      ASSERT_LT(similar.paper, 30);
      ASSERT_NE(similar.paper, 7);
    }
  }
}

TEST(SimilarityIndexTest, ABudgetKeepsTheNewestAndCountsAll) {
  constexpr uint32_t kBudget = 4;
  std::mt19937 random(2);
  SimilarityIndex index;
  index.SetBudget(kBudget);
  std::vector<Text> texts;
  const auto text_of = [&](uint32_t paper) { return texts.at(paper); };
  for (uint32_t size = 1; size <= 200; ++size) {
    const uint32_t changed = random() % size;
    index.Add(size - 1, texts.emplace_back(Draw(random)), text_of);
    // Until now nothing was removed, so the newest are all there.
    const bool whole = size <= 60;
    if (!whole) {
      index.Remove(changed, texts[changed]);
      texts[changed] = size % 3 == 0 ? Text() : Draw(random);
      index.Add(changed, texts[changed], text_of);
    }
    const Term term = random() % 20;
    std::vector<uint32_t> with;
    for (uint32_t paper = 0; paper < size; ++paper) {
      if (std::ranges::count(texts[paper].terms, term) > 0)
        with.push_back(paper);
    }
    ASSERT_EQ(index.PapersWith(term), with.size());
    std::vector<uint32_t> found;
    for (const Similar& similar : index.Search(
             {{term}}, std::vector<float>(size, 1), size, UINT32_MAX, size))
      found.push_back(similar.paper);
    std::ranges::sort(found);
    ASSERT_LE(found.size(), kBudget);
    ASSERT_TRUE(std::ranges::includes(with, found)) << size;
    while (with.size() > kBudget) with.erase(with.begin());
    ASSERT_TRUE(!whole || found == with) << size;
  }
}

TEST(SimilarityIndexTest, OnlyPapersInTheWindowMatchOnPairs) {
  SimilarityIndex index;
  index.SetBudget(2);
  std::vector<Text> texts = {{{1, 2}}, {{2, 1}}};
  const auto text_of = [&](uint32_t paper) { return texts.at(paper); };
  for (uint32_t paper = 0; paper < 2; ++paper)
    index.Add(paper, texts[paper], text_of);
  for (uint32_t size = 3; size < 20; ++size) {
    index.Add(size - 1, texts.emplace_back(Text{{3, 4}}), text_of);
    const auto found = index.Search(texts[0], std::vector<float>(size, 0.01F),
                                    size, UINT32_MAX, 5);
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(found[0].cosine > found[1].cosine,
              size <= 2 * SimilarityIndex::kPairWindow)
        << size;
  }
}

}  // namespace
}  // namespace citecast
