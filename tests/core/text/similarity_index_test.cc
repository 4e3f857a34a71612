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
      squares += weight * weight * (papers_with[key] > 1 ? 1 : 0.1);
    }
    cosines.push_back(
        dot == 0 ? 0 : std::min(1.0, dot / std::sqrt(squares * own_squares)));
  }
  return cosines;
}

TEST(SimilarityIndexTest, MatchesAPlainCosineAfterCorrectionsAndRemovals) {
  constexpr uint32_t kPapers = 60;
  std::mt19937 random(1);
  const auto draw = [&] {
    Text text{std::vector<Term>(4 + random() % 20),
              static_cast<uint32_t>(random() % 5)};
    for (Term& term : text.terms) term = random() % (1 + random() % 40);
    return text;
  };
  SimilarityIndex index;
  std::vector<Text> texts;
  for (uint32_t paper = 0; paper < kPapers; ++paper)
    index.Add(paper, texts.emplace_back(draw()));

  for (int change = 0; change < 40; ++change) {
    const uint32_t changed = random() % kPapers;
    index.Remove(changed, texts[changed]);
    texts[changed] = change % 3 == 0 ? Text() : draw();
    index.Add(changed, texts[changed]);
    std::vector<float> norms(kPapers);
    for (uint32_t paper = 0; paper < kPapers; ++paper)
      norms[paper] = index.Norm(texts[paper]);

    const Text query = draw();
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

}  // namespace
}  // namespace citecast
