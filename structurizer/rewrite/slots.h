// The slots in which values travel through added nodes.
//
// Control is headed for one block at a time, so the phis of different blocks share them: the second float phi
// of every block travels in the second float slot.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/vector.h"
#include "rewrite/globals.h"
#include "spv_structurize/plan.h"

namespace spvs::rewrite {

// A slot's content on an edge or in an added node. For a block's own list, `value` is the index of a phi.
struct Load {
  uint32_t slot;
  Id value;
  uint32_t low = 0, high = kNone;  // The selector values that it matters for.

  // Keeps the selector values that take one side of a test. Returns whether any are left.
  bool Narrow(const PlanNode& test, bool taken) {
    if (taken) {
      low = std::max(low, test.low);
      high = std::min(high, test.high);
      return low <= high;
    }
    if (low >= test.low && high <= test.high) return false;
    if (low >= test.low) low = std::max(low, test.high + 1);
    if (high <= test.high) high = std::min(high, test.low - 1);
    return true;
  }
};

class Slots {
 public:
  static constexpr uint32_t kSelector = 0;

  explicit Slots(Arena& arena) : slots_(arena, 16), chains_(arena) { Add(0); }

  uint32_t size() const { return slots_.size(); }
  Id TypeOf(uint32_t slot) const { return slots_[slot].type; }

  // A slot that nothing else will use.
  uint32_t Add(Id type) {
    slots_.push_back({type});
    return slots_.size() - 1;
  }

  // The first slot of `type` that `owner` has not taken. One owner takes all of its slots before the next.
  uint32_t Take(Id type, uint32_t owner) {
    if (chain_ == nullptr || TypeOf(chain_->first) != type) {
      chain_ = &chains_[type];
      if (chain_->first == kNone) chain_->first = Add(type);
    }
    if (std::exchange(chain_->owner, owner) != owner) return chain_->taken = chain_->first;
    if (slots_[chain_->taken].next == kNone) {
      const uint32_t added = Add(type);
      slots_[chain_->taken].next = added;
    }
    return chain_->taken = slots_[chain_->taken].next;
  }

 private:
  struct Slot {
    Id type;
    uint32_t next = kNone;  // Of the same type.
  };
  struct Chain {
    uint32_t first = kNone;
    uint32_t owner = kNone;  // The last to take one,
    uint32_t taken = kNone;  // and which.
  };

  Vector<Slot> slots_;
  HashMap<Id, Chain> chains_;  // By type.
  Chain* chain_ = nullptr;     // The last one used.
};

}  // namespace spvs::rewrite
