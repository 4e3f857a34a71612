#include "core/text/packed_text.h"

#include <vector>

namespace citecast {
namespace {

constexpr uint8_t kMore = 0x80;

void Put(uint32_t number, std::vector<uint8_t>& bytes) {
  for (; number >= kMore; number >>= 7) bytes.push_back(number | kMore);
  bytes.push_back(number);
}

uint32_t Take(const uint8_t*& at) {
  uint32_t number = 0;
  for (int shift = 0;; shift += 7) {
    number |= static_cast<uint32_t>(*at & ~kMore) << shift;
    if (*at++ < kMore) return number;
  }
}

}  // namespace

PackedText::PackedText(const Text& text) {
  if (text.terms.empty()) return;
  std::vector<uint8_t> bytes;
  bytes.reserve(3 * text.terms.size());
  Put(text.title_terms, bytes);
  for (const Term term : text.terms) Put(term, bytes);
  bytes_ = SmallArray<uint8_t>(bytes);
}

Text PackedText::Unpack() const {
  if (empty()) return {};
  const uint8_t* at = bytes_.begin();
  Text text{.title_terms = Take(at)};
  text.terms.reserve(bytes_.size());
  for (const uint8_t* end = bytes_.end(); at != end;)
    text.terms.push_back(Take(at));
  return text;
}

bool PackedText::TitleHas(Term term) const {
  if (empty()) return false;
  const uint8_t* at = bytes_.begin();
  for (uint32_t left = Take(at); left > 0; --left) {
    if (Take(at) == term) return true;
  }
  return false;
}

}  // namespace citecast
