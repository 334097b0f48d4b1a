// Finds where a plan breaks dominance. That is only at a cut: a block that its old immediate dominator does
// not dominate in the plan, such as the exit of a loop with two exits.
#pragma once

#include "base/ancestor_tree.h"
#include "rewrite/context.h"

namespace spvs::rewrite {

class Cuts {
 public:
  // For a value whose live range is split, guards and joins count as cuts too. `with_splits` asks for those.
  Cuts(const Context& context, bool with_splits);

  // Returns the nearest cut among `block` and its old dominators, or an invalid id.
  BlockId Above(BlockId block, bool is_split) const { return (is_split ? any_above_ : above_)[block]; }

  // Whether any value may have to be repaired in `block`.
  bool Affect(BlockId block) const { return any_above_[block].valid(); }

  // Returns the cut at which a definition that dominated a use needs a phi, or an invalid id.
  BlockId Between(BlockId definition, BlockId use, bool is_split) const {
    const BlockId cut = Above(use, is_split);
    if (!cut.valid() || old_dominators_.Depth(definition) >= old_dominators_.Depth(cut)) return {};
    const NodeId home = plan_.NodeOf(definition);
    return home.valid() && (is_split || !plan_.Dominates(home, plan_.NodeOf(cut))) ? cut : BlockId();
  }

  bool DominatedInInput(BlockId dominator, BlockId block) const {
    return old_dominators_.IsAncestor(dominator, block);
  }

 private:
  const PlanIndex& plan_;
  AncestorTree<BlockId> old_dominators_;
  Table<BlockId, BlockId> above_;
  Table<BlockId, BlockId> any_above_;  // This shares its memory with above_ unless ranges are split.
};

}  // namespace spvs::rewrite
