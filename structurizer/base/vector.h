// A growing array in an arena. Unlike std::vector's, its push_back is small enough to inline, so that an
// element is built in its place.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "base/arena.h"
#include "base/assert.h"

namespace spvs {

template <typename T>
class Vector {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  Vector(Arena& arena, size_t capacity = 0)
      : arena_(&arena), data_(arena.Allocate<T>(capacity)), capacity_(capacity) {}
  Vector(Vector&&) noexcept = default;
  Vector& operator=(Vector&&) noexcept = default;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& operator[](size_t index) {
    SPVS_ASSERT(index < size_);
    return data_[index];
  }
  const T& operator[](size_t index) const {
    SPVS_ASSERT(index < size_);
    return data_[index];
  }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }

  void push_back(T value) { std::construct_at(Extend(1), value); }
  void pop_back() {
    SPVS_ASSERT(!empty());
    --size_;
  }
  void clear() { size_ = 0; }
  void Append(std::span<const T> values) {
    std::uninitialized_copy(values.begin(), values.end(), Extend(values.size()));
  }
  // Most counts are 1 or 2, and no processor predicts which. So two copies are written in any case.
  void AppendCopies(size_t count, T value) {
    T* const added = Extend(count + 2);
    std::construct_at(added, value);
    std::construct_at(added + 1, value);
    for (size_t index = 2; index < count; ++index) std::construct_at(added + index, value);
    size_ -= 2;
  }

  // Adds `count` elements for the caller to construct.
  T* Extend(size_t count) {
    if (capacity_ - size_ < count) [[unlikely]] {
      Grow(count);
    }
    size_ += count;
    return end() - count;
  }

 private:
  [[gnu::noinline]] void Grow(size_t count) {
    capacity_ = std::max(size_ + count, 2 * capacity_ + 8);
    T* const grown = arena_->Allocate<T>(capacity_);
    std::uninitialized_copy_n(data_, size_, grown);
    data_ = grown;
  }

  Arena* arena_;
  T* data_;
  size_t size_ = 0;
  size_t capacity_;
};

}  // namespace spvs
