// A type for each kind of index, and arrays that take only their own kind. Mixing up two numberings then
// fails to compile. The public structs keep plain numbers.
#pragma once

#include <compare>
#include <cstdint>
#include <span>

#include "base/vector.h"
#include "spv_structurize/plan.h"

namespace spvs {

// A default-constructed index names nothing, and sorts after every other.
template <typename Tag>
struct Index {
  constexpr Index() = default;
  constexpr explicit Index(size_t number) : value(static_cast<uint32_t>(number)) {}

  constexpr explicit operator uint32_t() const { return value; }
  constexpr bool valid() const { return value != kNone; }
  constexpr Index operator+(uint32_t offset) const { return Index(value + offset); }
  constexpr Index operator-(uint32_t offset) const { return Index(value - offset); }
  constexpr uint32_t operator-(Index other) const { return value - other.value; }
  constexpr Index& operator++() { return *this = *this + 1; }
  constexpr Index& operator--() { return *this = *this - 1; }
  constexpr auto operator<=>(const Index&) const = default;

  uint32_t value = kNone;
};

using BlockId = Index<struct BlockTag>;  // A block of the input.
using NodeId = Index<struct NodeTag>;    // A node of a plan.
using EdgeId = Index<struct EdgeTag>;    // An edge of a plan.

// The indices from `first` up to `last`, for a range-based loop. A `kStep` of -1 counts down.
template <typename Id, int kStep = 1>
class IndexRange {
 public:
  constexpr IndexRange(Id first, Id last) : next_(first), last_(last) {}

  constexpr IndexRange begin() const { return *this; }
  constexpr IndexRange end() const { return {last_, last_}; }
  constexpr Id operator*() const { return next_; }
  constexpr void operator++() { next_ = next_ + static_cast<uint32_t>(kStep); }
  constexpr bool operator==(const IndexRange& other) const { return next_ == other.next_; }
  constexpr IndexRange<Id, -kStep> Reversed() const {
    return {last_ - static_cast<uint32_t>(kStep), next_ - static_cast<uint32_t>(kStep)};
  }

 private:
  Id next_, last_;
};

template <typename Id>
constexpr IndexRange<Id> Indices(size_t count) {
  return {Id(0), Id(count)};
}

// One T for each Id below a bound. It does not own its memory, but unlike a span it passes its constness on
// to its elements, so that a pass cannot edit what it was given to read.
template <typename Id, typename T>
class Table {
 public:
  Table() = default;
  explicit Table(std::span<T> elements) : elements_(elements) {}
  Table(Arena& arena, size_t size, const T& value = {}) : elements_(arena.Array<T>(size, value)) {}

  uint32_t size() const { return elements_.size(); }
  bool empty() const { return elements_.empty(); }
  IndexRange<Id> ids() const { return Indices<Id>(size()); }
  std::span<T> values() { return elements_; }
  std::span<const T> values() const { return elements_; }

  T& operator[](Id id) {
    SPVS_ASSERT(id.value < size());
    return elements_[id.value];
  }
  const T& operator[](Id id) const {
    SPVS_ASSERT(id.value < size());
    return elements_[id.value];
  }

 private:
  std::span<T> elements_;
};

// A Table that grows.
template <typename Id, typename T>
class List {
 public:
  explicit List(Arena& arena, size_t capacity = 0) : elements_(arena, capacity) {}

  uint32_t size() const { return elements_.size(); }
  bool empty() const { return elements_.empty(); }
  IndexRange<Id> ids() const { return Indices<Id>(size()); }
  std::span<T> values() { return elements_; }
  std::span<const T> values() const { return elements_; }
  T& operator[](Id id) { return elements_[id.value]; }
  const T& operator[](Id id) const { return elements_[id.value]; }

  Id Add(T value) {
    elements_.push_back(value);
    return Id(elements_.size() - 1);
  }
  void AddCopies(size_t count, T value) { elements_.AppendCopies(count, value); }

 private:
  Vector<T> elements_;
};

}  // namespace spvs
