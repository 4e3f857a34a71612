#ifndef CITECAST_CORE_BASE_SMALL_ARRAY_H_
#define CITECAST_CORE_BASE_SMALL_ARRAY_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

#include "absl/types/span.h"

namespace citecast {

// A vector of plain values for tables with a row for each paper: it takes one
// pointer, and grows by an eighth.
template <typename T>
class SmallArray {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);

 public:
  using value_type = T;

  SmallArray() = default;
  explicit SmallArray(absl::Span<const T> values) {
    Resize(values.size());
    std::copy(values.begin(), values.end(), begin());
  }
  SmallArray(const SmallArray& other)
      : SmallArray(absl::Span<const T>(other)) {}
  SmallArray(SmallArray&&) noexcept = default;
  SmallArray& operator=(SmallArray other) noexcept {
    block_.swap(other.block_);
    return *this;
  }

  size_t size() const { return block_ ? block_->size : 0; }
  bool empty() const { return size() == 0; }
  T* data() {
    return block_ ? reinterpret_cast<T*>(block_.get() + 1) : nullptr;
  }
  const T* data() const { return const_cast<SmallArray*>(this)->data(); }
  T* begin() { return data(); }
  T* end() { return data() + size(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& back() const { return end()[-1]; }
  const T& operator[](size_t i) const { return data()[i]; }
  void Prefetch() const {
    __builtin_prefetch(block_.get());
    asm volatile("");  // Or GCC drops a caller that does nothing but prefetch.
  }

  void Reserve(size_t capacity) {
    if (capacity <= (block_ ? block_->capacity : 0)) return;
    const auto size = static_cast<uint32_t>(this->size());
    void* grown =
        std::realloc(block_.release(), sizeof(Header) + capacity * sizeof(T));
    if (grown == nullptr) std::abort();
    block_.reset(new (grown) Header{size, static_cast<uint32_t>(capacity)});
  }
  // New values are left unset.
  void Resize(size_t size) {
    Reserve(size);
    if (block_) block_->size = size;
  }

  // NOLINTBEGIN(readability-identifier-naming): as in std::vector.
  void insert(const T* at, T value) {
    const size_t place = at - begin();
    const size_t size = this->size();
    if (!block_ || size == block_->capacity) Reserve(size + size / 8 + 4);
    ++block_->size;
    std::copy_backward(begin() + place, end() - 1, end());
    data()[place] = value;
  }
  void erase(const T* first, const T* last) {
    const size_t place = first - begin();
    std::copy(last, static_cast<const T*>(end()), begin() + place);
    Resize(size() - (last - first));
  }
  void erase(const T* at) { erase(at, at + 1); }
  // NOLINTEND(readability-identifier-naming)

 private:
  struct Header {
    uint32_t size;
    uint32_t capacity;
  };
  struct Free {
    void operator()(Header* header) const { std::free(header); }
  };

  std::unique_ptr<Header, Free> block_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_SMALL_ARRAY_H_
