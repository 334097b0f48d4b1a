// Many lists that grow in one array.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/index.h"
#include "base/vector.h"
#include "spv_structurize/plan.h"

namespace spvs {

// A list of values for each key below a bound, each in the order of its additions.
template <typename Key, typename T>
class Buckets {
  struct Link {
    T value;
    uint32_t next;
  };
  struct Ends {
    uint32_t first = kNone;
    uint32_t last = 0;  // Link 0 is a spare, so that Add needs no branch for an empty list.
  };

 public:
  // Stays valid while values are added.
  class Iterator {
   public:
    Iterator(const Vector<Link>& links, uint32_t index) : links_(&links), index_(index) {}
    T operator*() const { return (*links_)[index_].value; }
    void operator++() { index_ = (*links_)[index_].next; }
    bool operator==(const Iterator&) const = default;

    Iterator begin() const { return *this; }
    Iterator end() const { return {*links_, kNone}; }
    bool empty() const { return index_ == kNone; }

   private:
    const Vector<Link>* links_;
    uint32_t index_;
  };

  Buckets(Arena& arena, size_t keys, size_t expected_values)
      : ends_(arena.Array<Ends>(keys)), links_(arena, expected_values + 1) {
    links_.Extend(1);
  }

  void Add(Key key, const T& value) {
    Ends& ends = ends_[static_cast<uint32_t>(key)];
    const uint32_t added = links_.size();
    links_[ends.last].next = added;
    ends = {std::min(ends.first, added), added};
    links_.push_back({value, kNone});
  }

  Iterator operator[](Key key) const { return {links_, ends_[static_cast<uint32_t>(key)].first}; }
  // The list must not be empty.
  T LastOf(Key key) const {
    SPVS_ASSERT(!(*this)[key].empty());
    return links_[ends_[static_cast<uint32_t>(key)].last].value;
  }

 private:
  std::span<Ends> ends_;
  Vector<Link> links_;
};

}  // namespace spvs
