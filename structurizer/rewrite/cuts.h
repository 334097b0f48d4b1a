// Finds where a plan breaks dominance. That is only at a cut: a block that its old immediate dominator does
// not dominate in the plan, such as the exit of a loop with two exits.
#pragma once

#include <utility>

#include "rewrite/rewrite.h"

namespace spvs::rewrite {

class Cuts {
 public:
  explicit Cuts(const Rewrite& rewrite);

  // Whether any value may have to be repaired in `block`.
  bool Affect(uint32_t block) const { return any_above_[block] != kNone; }

  // The cut at which a definition that dominated a use needs a phi, or kNone. For a version of a variable,
  // guards and joins count as cuts too.
  uint32_t Between(uint32_t definition_block, uint32_t use_block, bool is_version) const {
    const uint32_t cut = (is_version ? any_above_ : above_)[use_block];
    if (cut == kNone ||
        old_dominators_.Depth(BlockId(definition_block)) >= old_dominators_.Depth(BlockId(cut)))
      return kNone;
    const bool is_lost =
        is_version || !rewrite_.dominance.IsAncestor(NodeId(rewrite_.node_of[definition_block]),
                                                     NodeId(rewrite_.node_of[cut]));
    return is_lost ? cut : kNone;
  }

  // In the input. Many values in a row tend to ask the same.
  bool Dominated(uint32_t dominator, uint32_t block) {
    if (last_dominated_ == std::pair(dominator, block)) return true;
    if (!old_dominators_.IsAncestor(BlockId(dominator), BlockId(block))) return false;
    last_dominated_ = {dominator, block};
    return true;
  }

 private:
  const Rewrite& rewrite_;
  AncestorTree<BlockId> old_dominators_;
  std::span<uint32_t> above_;      // For each block, the nearest cut among it and its old dominators.
  std::span<uint32_t> any_above_;  // The same for versions.
  std::pair<uint32_t, uint32_t> last_dominated_;
};

}  // namespace spvs::rewrite
