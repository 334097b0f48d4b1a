// The steps of JudgeHints, which runs them in this order.
#pragma once

#include "plan/hints.h"

namespace spvs {

// Facts about the input that no hint can change.
struct Evidence {
  Evidence(const FlowGraph& flow_graph, Arena& arena);

  bool Reaches(BlockId block) const { return cycles.Reaches(block); }
  bool StrictlyDominates(BlockId above, BlockId below) const {
    return above != below && dominators.IsAncestor(above, below);
  }
  bool HeadsIrreducibleLoop(BlockId block) const {
    return cycles.IsHeader(block) && cycles.loops[cycles.loop_of[block]].irreducible;
  }
  // Whether `block` can end a construct that starts at `header`: it comes after the header on every path, and
  // is not in the middle of a cycle that begins after the header.
  bool CanFollow(BlockId header, BlockId block) const;
  // Whether exactly one edge leads to `block`, apart from those that go round a loop with no other entry.
  bool HasOneEntry(BlockId block) const { return entries[block] == 1 && !HeadsIrreducibleLoop(block); }

  const FlowGraph& graph;
  const LoopForest& cycles;
  AncestorTree<BlockId> dominators;
  Buckets<BlockId, BlockId> predecessors;
  std::span<const BlockId> postorder;  // A block comes before its dominators.
  Table<BlockId, uint32_t> entries;    // The edges to each block, not counting back edges.
};

using HintTable = Table<BlockId, Hint>;

// Keeps the loop hints that are right, and sets each block's `loop`.
void KeepRightLoops(const Evidence& evidence, HintTable& hints, Arena& arena);

// Keeps the selection hints that nest properly, and the continue targets that leave room for them. Returns,
// for each block, the header of the innermost selection whose merge it leads to.
Table<BlockId, BlockId> KeepNestedSelections(const Evidence& evidence, const Table<BlockId, bool>& is_banned,
                                             HintTable& hints, Arena& arena);

// Sets `is_arm` and `falls_into`.
void MarkArms(const Evidence& evidence, const AncestorTree<BlockId>& dominators, HintTable& hints);

// Marks the selections that are left by an edge which no loop or switch explains.
Table<BlockId, bool> FindLeakySelections(const Evidence& evidence, const AncestorTree<BlockId>& dominators,
                                         const Table<BlockId, BlockId>& owners, const HintTable& hints,
                                         Arena& arena);

}  // namespace spvs
