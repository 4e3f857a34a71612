#include "core/text/similarity_index.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace citecast {
namespace {

constexpr uint32_t kCounts = 8;
constexpr size_t kPostingsRead = 20'000;
// 1 + log(count).
constexpr std::array<float, kCounts> kCountWeights = {
    1, 1.693, 2.099, 2.386, 2.609, 2.792, 2.946, 3.079};

// Each term or pair once, with its count less 1.
std::vector<std::pair<uint64_t, uint32_t>> Count(const Text& text) {
  std::vector<uint64_t> keys;
  keys.reserve(2 * (text.terms.size() + text.title_terms));
  for (size_t i = 0; i < text.terms.size(); ++i) {
    const size_t times = i < text.title_terms ? 2 : 1;
    keys.insert(keys.end(), times, text.terms[i]);
    if (i == 0 || i == text.title_terms) continue;
    keys.insert(keys.end(), times,
                (uint64_t{text.terms[i - 1]} + 1) << 32 | text.terms[i]);
  }
  std::sort(keys.begin(), keys.end());
  std::vector<std::pair<uint64_t, uint32_t>> counts;
  counts.reserve(keys.size());
  for (const uint64_t key : keys) {
    if (counts.empty() || counts.back().first != key) {
      counts.emplace_back(key, 0);
    } else if (counts.back().second + 1 < kCounts) {
      ++counts.back().second;
    }
  }
  return counts;
}

float Rarity(size_t papers_with, size_t papers) {
  return 1 + std::log(static_cast<float>(papers + 1) /
                      static_cast<float>(papers_with + 1));
}

// Where a paper's posting is, or would be. Most often that is the end.
template <typename Postings>
auto Place(Postings& postings, uint32_t paper) {
  if (postings.empty() || postings.back() < paper * kCounts)
    return postings.end();
  return std::lower_bound(postings.begin(), postings.end(), paper * kCounts);
}

}  // namespace

void SimilarityIndex::Add(uint32_t paper, const Text& text) {
  papers_ = std::max(papers_, paper + 1);
  const auto counts = Count(text);
  for (const auto& [key, count] : counts) postings_.prefetch(key);
  for (const auto& [key, count] : counts) {
    Postings& postings = postings_[key];
    postings.insert(Place(postings, paper), paper * kCounts + count);
  }
}

void SimilarityIndex::Remove(uint32_t paper, const Text& text) {
  for (const auto& [key, count] : Count(text)) {
    Postings& postings = postings_[key];
    postings.erase(Place(postings, paper));
    if (postings.empty()) postings_.erase(key);
  }
}

float SimilarityIndex::Norm(const Text& text) const {
  float squares = 0;
  for (const auto& [key, count] : Count(text)) {
    // What no other paper has cannot match, and would only blur the rest.
    const size_t papers_with = postings_.at(key).size();
    const float weight = kCountWeights[count] * Rarity(papers_with, papers_);
    squares += weight * weight * (papers_with > 1 ? 1 : 0.1F);
  }
  return std::sqrt(squares);
}

std::vector<Similar> SimilarityIndex::Search(const Text& text,
                                             const std::vector<float>& norms,
                                             uint32_t size, uint32_t self,
                                             size_t count) const {
  std::vector<float> dots(std::min(size, papers_));
  float squares = 0;
  for (const auto& [key, own_count] : Count(text)) {
    const auto found = postings_.find(key);
    if (found == postings_.end()) continue;
    const Postings& postings = found->second;
    const uint32_t* end = Place(postings, size);
    size_t papers_with = end - postings.begin();
    if (self < size && Place(postings, self) != Place(postings, self + 1))
      --papers_with;
    if (papers_with == 0) continue;
    const float rarity = Rarity(papers_with, size);
    const float weight = kCountWeights[own_count] * rarity;
    squares += weight * weight;
    std::array<float, kCounts> products = kCountWeights;
    for (float& product : products) product *= weight * rarity;
    const size_t read = std::min<size_t>(end - postings.begin(), kPostingsRead);
    for (const uint32_t* at = end - read; at != end; ++at)
      dots[*at / kCounts] += products[*at % kCounts];
  }

  // Up to twice `count` gather before the worse half goes, raising the bar.
  const auto better = [](const Similar& a, const Similar& b) {
    return a.cosine != b.cosine ? a.cosine > b.cosine : a.paper > b.paper;
  };
  std::vector<Similar> best;
  float bar = 0;
  for (auto paper = static_cast<uint32_t>(dots.size()); paper-- > 0;) {
    if (dots[paper] <= bar * norms[paper] || paper == self) continue;
    best.push_back({paper, dots[paper] / norms[paper]});
    if (best.size() < 2 * count) continue;
    std::nth_element(best.begin(),
                     best.begin() + static_cast<ptrdiff_t>(count) - 1,
                     best.end(), better);
    best.resize(count);
    bar = best.back().cosine;
  }
  std::sort(best.begin(), best.end(), better);
  best.resize(std::min(count, best.size()));
  for (Similar& similar : best)
    similar.cosine = std::min(1.0F, similar.cosine / std::sqrt(squares));
  return best;
}

}  // namespace citecast
