// Finds where a plan breaks dominance. That is only at a cut: a block that its old immediate dominator does
// not dominate in the plan, such as the exit of a loop with two exits.
#pragma once

#include <utility>

#include "rewrite/rewrite.h"

namespace spvs::rewrite {

class Cuts {
 public:
  explicit Cuts(const Rewrite& rewrite);

  bool empty() const { return empty_; }
  // The nearest cut among `block` and its old dominators, or kNone.
  uint32_t Above(uint32_t block) const { return above_[block]; }

  // Whether a definition that dominated a use no longer does.
  bool IsLost(uint32_t definition_block, uint32_t use_block) const {
    const uint32_t cut = above_[use_block];
    return cut != kNone && old_dominators_.Depth(definition_block) < old_dominators_.Depth(cut) &&
           !rewrite_.dominance.IsAncestor(rewrite_.node_of[definition_block], rewrite_.node_of[cut]);
  }

  // In the input. Many values in a row tend to ask the same.
  bool Dominated(uint32_t dominator, uint32_t block) {
    if (last_dominated_ == std::pair(dominator, block)) return true;
    if (!old_dominators_.IsAncestor(dominator, block)) return false;
    last_dominated_ = {dominator, block};
    return true;
  }

 private:
  const Rewrite& rewrite_;
  AncestorTree old_dominators_;
  std::span<uint32_t> above_;
  bool empty_ = true;
  std::pair<uint32_t, uint32_t> last_dominated_;
};

}  // namespace spvs::rewrite
