#include "core/text/similarity_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "core/base/slots.h"
#include "core/base/sorted.h"
#include "core/kernels/heaviest.h"

namespace citecast {
namespace {

constexpr uint32_t kCounts = 8;
// 1 + log(count).
constexpr std::array<float, kCounts> kCountWeights = {
    1, 1.693, 2.099, 2.386, 2.609, 2.792, 2.946, 3.079};
// What pairs add to the squared length of a usual text, with its terms as 1.
constexpr float kSquaresOfPairs = 1.2F;

struct Counted {
  uint32_t key;
  uint32_t count;  // Less 1.
};

// Each key once. The first `twice` count twice.
std::vector<Counted> Count(absl::Span<const uint32_t> keys, size_t twice) {
  Slots slots;
  std::vector<Counted> counts;
  counts.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    const uint32_t times = i < twice ? 2 : 1;
    if (const size_t slot = slots.Add(keys[i]); slot == counts.size()) {
      counts.push_back({keys[i], times - 1});
    } else {
      counts[slot].count = std::min(counts[slot].count + times, kCounts - 1);
    }
  }
  return counts;
}

std::vector<Counted> CountTerms(const Text& text) {
  return Count(text.terms, text.title_terms);
}

// Pairs go by a hash, which about one in a thousand shares with another.
std::vector<Counted> CountPairs(const Text& text) {
  std::vector<uint32_t> keys;
  keys.reserve(text.terms.size());
  for (size_t i = 1; i < text.terms.size(); ++i) {
    if (i == text.title_terms) continue;
    const uint64_t pair = uint64_t{text.terms[i - 1]} << 32 | text.terms[i];
    keys.push_back(pair * 0x9E3779B97F4A7C15 >> 32);
  }
  return Count(keys, std::max(text.title_terms, 1U) - 1);
}

void Prefetch(const PairPostings& postings, const std::vector<Counted>& pairs) {
  for (const auto [key, count] : pairs) postings.PrefetchKey(key);
  for (const auto [key, count] : pairs) postings.PrefetchList(key);
}

float Rarity(size_t papers_with, size_t papers) {
  return 1 + std::log(static_cast<float>(papers + 1) /
                      static_cast<float>(papers_with + 1));
}

// Where a paper's posting is, or would be. Most often that is the end.
const uint32_t* Place(absl::Span<const uint32_t> postings, uint32_t paper) {
  if (postings.empty() || postings.back() < paper * kCounts)
    return postings.end();
  return std::lower_bound(postings.begin(), postings.end(), paper * kCounts);
}

// Sums the products of a query with papers, from the newest back, a range at a
// time, so that the sums stay in the cache.
class Dots {
 public:
  Dots(uint32_t size, uint32_t self) : size_(size), self_(self) {}

  // `postings` are the newest of the `papers_with` that have the key, among
  // the papers from `first` on.
  void Add(absl::Span<const uint32_t> postings, size_t papers_with,
           uint32_t first, uint32_t own_count, size_t budget) {
    const uint32_t* end = Place(postings, size_);
    papers_with -= postings.end() - end;
    if (self_ < size_ && Place(postings, self_) != Place(postings, self_ + 1))
      --papers_with;
    if (papers_with == 0 || end == postings.begin()) return;
    const float rarity = Rarity(papers_with, size_ - first);
    const float weight = kCountWeights[own_count] * rarity;
    squares_ += weight * weight;
    const size_t read = std::min<size_t>(end - postings.begin(), budget);
    List& list = lists_.emplace_back(List{end - read, end, end, kCountWeights});
    for (float& product : list.products) product *= weight * rarity;
  }

  std::vector<Similar> Closest(const std::vector<float>& inverse_norms,
                               size_t count) {
    // Up to twice as many gather before the worse half goes.
    std::vector<Similar> found;
    float bar = 0;
    thread_local std::vector<float> sums(kRange);  // All 0 between ranges.
    for (uint32_t end = std::min<size_t>(size_, inverse_norms.size());
         end > 0;) {
      const uint32_t start = end - std::min(end, kRange);
      float* const dots = sums.data();
      const float* const scales = inverse_norms.data() + start;
      const auto offer = [&](uint32_t i) {
        const float cosine = std::exchange(dots[i], 0) * scales[i];
        if (cosine <= bar || start + i == self_) return;
        found.push_back({start + i, cosine});
        if (found.size() < 2 * count) return;
        KeepHeaviest(count, found);
        bar = found.back().cosine;
      };
      const uint32_t rows = std::exchange(end, start) - start;
      if (Sum(start, dots) * kScanWorth < rows) {
        for (const List& list : lists_) {
          for (const uint32_t* at = list.next; at != list.end; ++at)
            offer(*at / kCounts - start);
        }
        continue;
      }
      uint32_t i = 0;
      for (; i + kRun <= rows; i += kRun) {
        for (uint32_t above = Above(bar, dots + i, scales + i); above != 0;
             above &= above - 1) {
          offer(i + std::countr_zero(above));
        }
      }
      for (; i < rows; ++i) offer(i);
      std::fill_n(dots, rows, 0);
    }
    KeepHeaviest(count, found);
    for (Similar& similar : found) {
      similar.cosine = std::min(1.0F, similar.cosine / std::sqrt(squares_));
    }
    return found;
  }

 private:
  static constexpr uint32_t kRange = 16'384;
  static constexpr uint32_t kRun = 32;
  static constexpr ptrdiff_t kLine = 16;  // Postings to a cache line.
  // Reading a posting again costs about as much as scanning this many sums.
  static constexpr size_t kScanWorth = 8;

  struct List {
    const uint32_t* first;
    // The postings of the range last summed.
    const uint32_t* next;
    const uint32_t* end;
    std::array<float, kCounts> products;
  };

  // A bit for each of kRun products that is above the bar.
  static uint32_t Above(float bar, const float* dots, const float* scales) {
    static constexpr auto kBits = [] {
      std::array<uint32_t, kRun> bits{};
      for (uint32_t i = 0; i < kRun; ++i) bits[i] = 1U << i;
      return bits;
    }();
    uint32_t above = 0;
    for (size_t i = 0; i < kRun; ++i)
      above |= kBits[i] & -static_cast<uint32_t>(dots[i] * scales[i] > bar);
    return above;
  }

  // Adds the postings from paper `start` on, and returns their number.
  size_t Sum(uint32_t start, float* __restrict dots) {
    size_t read = 0;
    const uint32_t floor = start * kCounts;
    for (List& list : lists_) {
      const uint32_t* at = list.end = list.next;
      const uint32_t* const first = list.first;
      const auto add = [&](uint32_t posting) {
        dots[(posting - floor) / kCounts] += list.products[posting % kCounts];
      };
      for (; at - first >= kLine && at[-kLine] >= floor; at -= kLine) {
        __builtin_prefetch(at - std::min(16 * kLine, at - first));
        for (ptrdiff_t i = 1; i <= kLine; ++i) add(at[-i]);
      }
      for (; at != first && at[-1] >= floor; --at) add(at[-1]);
      list.next = at;
      read += list.end - at;
      for (int line = 1; line <= 4; ++line)
        __builtin_prefetch(at - std::min(kLine * line, at - first));
    }
    return read;
  }

  const uint32_t size_;
  const uint32_t self_;
  std::vector<List> lists_;
  float squares_ = 0;
};

}  // namespace

void SimilarityIndex::Add(uint32_t paper, const Text& text,
                          absl::FunctionRef<Text(uint32_t)> text_of) {
  papers_ = std::max(papers_, paper + 1);
  const std::vector<Counted> terms = CountTerms(text);
  for (const auto [term, count] : terms) {
    if (term >= terms_.size()) terms_.resize(term + 1);
  }
  for (const auto [term, count] : terms) terms_[term].newest.Prefetch();
  for (const auto [term, count] : terms)
    __builtin_prefetch(terms_[term].newest.end());
  for (const auto [term, count] : terms) {
    ++terms_[term].papers;
    SmallArray<uint32_t>& newest = terms_[term].newest;
    InsertSorted(newest, paper * kCounts + count);
    // A few more than the budget stay, for the citers that await an update.
    if (newest.size() > size_t{budget_} + budget_ / 8) {
      newest.erase(newest.begin(), newest.end() - budget_ - budget_ / 16);
    }
  }
  if (paper < first_with_pairs_) return;
  const std::vector<Counted> pairs = CountPairs(text);
  Prefetch(pairs_, pairs);
  for (const auto [key, count] : pairs)
    pairs_.Add(key, paper * kCounts + count);
  for (; papers_ - first_with_pairs_ > size_t{kPairWindow} * budget_;
       ++first_with_pairs_) {
    RemovePairs(first_with_pairs_, text_of(first_with_pairs_));
  }
}

void SimilarityIndex::Remove(uint32_t paper, const Text& text) {
  for (const auto [term, count] : CountTerms(text)) {
    --terms_[term].papers;
    EraseSorted(terms_[term].newest, paper * kCounts + count);
  }
  if (paper >= first_with_pairs_) RemovePairs(paper, text);
}

void SimilarityIndex::RemovePairs(uint32_t paper, const Text& text) {
  const std::vector<Counted> pairs = CountPairs(text);
  Prefetch(pairs_, pairs);
  for (const auto [key, count] : pairs)
    pairs_.Remove(key, paper * kCounts + count);
}

std::optional<std::vector<uint32_t>> SimilarityIndex::PapersStressing(
    Term term) const {
  if (term >= terms_.size() || terms_[term].newest.size() < terms_[term].papers)
    return std::nullopt;
  std::vector<uint32_t> papers;
  for (const uint32_t posting : terms_[term].newest) {
    if (posting % kCounts > 0) papers.push_back(posting / kCounts);
  }
  return papers;
}

float SimilarityIndex::InverseNorm(const Text& text) const {
  float squares = 0;
  for (const auto [term, count] : CountTerms(text)) {
    // What no other paper has cannot match, and would only blur the rest.
    const float weight =
        kCountWeights[count] * Rarity(PapersWith(term), papers_);
    squares += weight * weight * (PapersWith(term) > 1 ? 1 : 0.1F);
  }
  return squares == 0 ? 0 : 1 / std::sqrt(squares * (1 + kSquaresOfPairs));
}

std::vector<Similar> SimilarityIndex::Search(
    const Text& text, const std::vector<float>& inverse_norms, uint32_t size,
    uint32_t self, size_t count) const {
  Dots dots(size, self);
  const std::vector<Counted> pairs = CountPairs(text);
  Prefetch(pairs_, pairs);
  for (const auto [term, own_count] : CountTerms(text)) {
    if (term < terms_.size()) {
      dots.Add(terms_[term].newest, terms_[term].papers, 0, own_count, budget_);
    }
  }
  for (const auto [key, own_count] : pairs) {
    const absl::Span<const uint32_t> postings = pairs_.Of(key);
    dots.Add(postings, postings.size(), first_with_pairs_, own_count, budget_);
  }
  return dots.Closest(inverse_norms, count);
}

}  // namespace citecast
