#ifndef CITECAST_CORE_TEXT_PACKED_TEXT_H_
#define CITECAST_CORE_TEXT_PACKED_TEXT_H_

#include <cstdint>

#include "core/base/small_array.h"
#include "core/text/vocabulary.h"

namespace citecast {

// A Text in under two bytes a term, since common terms have low numbers.
class PackedText {
 public:
  PackedText() = default;
  explicit PackedText(const Text& text);

  bool empty() const { return bytes_.empty(); }
  Text Unpack() const;
  bool TitleHas(Term term) const;
  void Prefetch() const { bytes_.Prefetch(); }

  // For snapshots.
  template <typename Archive>
  void Serialize(Archive& archive) {
    archive(bytes_);
  }

 private:
  // The number of title terms, then the terms, seven bits to a byte.
  SmallArray<uint8_t> bytes_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_TEXT_PACKED_TEXT_H_
