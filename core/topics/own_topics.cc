#include "core/topics/own_topics.h"

#include <algorithm>
#include <bit>

namespace citecast {
namespace {

constexpr uint32_t kTopicsPerMask = 32;

size_t PackedSize(Shares shares) {
  return shares.empty()
             ? 0
             : shares.size() + shares.back().topic / kTopicsPerMask + 1;
}

void Pack(Shares shares, uint32_t* out) {
  const TopicShare* next = shares.begin();
  for (uint32_t first = 0; next != shares.end(); first += kTopicsPerMask) {
    uint32_t* const place = out++;
    uint32_t mask = 0;
    for (; next != shares.end() && next->topic < first + kTopicsPerMask;
         ++next) {
      mask |= 1U << (next->topic - first);
      *out++ = std::bit_cast<uint32_t>(next->share);
    }
    *place = mask;
  }
}

}  // namespace

absl::Span<const uint32_t> OwnTopics::Words(size_t paper) const {
  if (paper / kPapersPerBlock >= blocks_.size()) return {};
  const auto& [words, starts] = blocks_[paper / kPapersPerBlock];
  const size_t row = paper % kPapersPerBlock;
  if (row + 1 >= starts.size()) return {};
  return {words.data() + starts[row], starts[row + 1] - starts[row]};
}

Proportions OwnTopics::Of(size_t paper) const {
  const absl::Span<const uint32_t> words = Words(paper);
  Proportions shares(words.size());
  size_t count = 0;
  const uint32_t* next = words.begin();
  for (uint32_t first = 0; next != words.end(); first += kTopicsPerMask) {
    for (uint32_t mask = *next++; mask != 0; mask &= mask - 1) {
      shares[count++] = {first + std::countr_zero(mask),
                         std::bit_cast<float>(*next++)};
    }
  }
  shares.resize(count);
  return shares;
}

void OwnTopics::Set(size_t paper, Shares shares) {
  if (paper / kPapersPerBlock >= blocks_.size())
    blocks_.resize(paper / kPapersPerBlock + 1);
  auto& [words, starts] = blocks_[paper / kPapersPerBlock];
  const size_t row = paper % kPapersPerBlock;
  starts.resize(std::max(starts.size(), row + 2), starts.back());

  const size_t before = starts[row + 1] - starts[row];
  const size_t after = PackedSize(shares);
  const auto start = words.begin() + starts[row];
  if (after > before) {
    words.insert(start, after - before, 0);
  } else {
    words.erase(start, start + static_cast<ptrdiff_t>(before - after));
  }
  Pack(shares, words.data() + starts[row]);
  for (size_t later = row + 1; later < starts.size(); ++later)
    starts[later] += after - before;
  if (starts.size() > kPapersPerBlock) {
    words.shrink_to_fit();
    starts.shrink_to_fit();
  }
}

}  // namespace citecast
