// The planner's working state: a tree that says where each block goes, and the passes that shape it.
//
// The tree's nodes are items. An item is a block or a loop. Edges into a loop are taken to lead to the loop's
// item and on from there, and back edges are left out, so the items form an acyclic graph. The tree starts as
// that graph's dominator tree; then blocks move out of the loops that they leave. Its preorder is the order
// of the structured program, in which every edge but a back edge leads forward:
//
//     block: itself, its arms, its joins
//     loop:  its body, its continue construct, the items after it
#pragma once

#include <cstdint>
#include <span>

#include "base/digraph.h"
#include "base/loop_forest.h"
#include "base/untyped_tree.h"
#include "spv_structurize/plan.h"

namespace spvs {

// Structure that a block asks for. A loop's has a continue target.
struct Declaration {
  uint32_t merge = kNone;
  uint32_t continue_target = kNone;
  bool inferred = false;  // The planner's own idea, which gets none of the trust that the input does.

  bool empty() const { return merge == kNone && continue_target == kNone; }
  bool is_loop() const { return continue_target != kNone; }
};

// How much to give up to get within kMaxNestingDepth.
enum class Flattening : uint8_t { kNothing, kBranches, kLoops };

// When flattening, each loop takes two levels, with its guard; so does a branch in the innermost one.
constexpr uint32_t kMaxFlattenedLoopHeight = kMaxNestingDepth / 2 - 1;

enum class Role : uint8_t {
  kArm,        // Inside its parent's branch.
  kJoin,       // After its parent's branch, or in its parent's loop body.
  kContinue,   // Its parent's continue target.
  kAfterLoop,  // After its parent's loop.
};

struct Item {
  uint32_t loop = kNone;  // The innermost loop that holds it in the graph; for a loop, the one around it.
  uint32_t parent = kNone;
  uint32_t entries = 0;         // Edges from blocks.
  uint32_t merge = kNone;       // The item that it declares as its merge, if that can be right.
  uint32_t falls_into = kNone;  // For a case of a declared switch.
  uint32_t position = 0;        // In preorder, from 1.
  uint32_t arms_end = 0;        // The position after its arms, or after its loop,
  uint32_t end = 0;             // and after its whole subtree.
  Role role = Role::kJoin;
  uint8_t loop_height = 0;  // The deepest nest of loops in its subtree.
  bool dispatched = false;  // Reached from the top of its loop.
  bool is_merge = false;    // Some item's `merge`.
  bool contested = false;   // Its declared merge would do, but for another declaration.
  bool dead = false;        // Unreachable, and kept only because a declaration names it.
};

struct LoopShape {
  uint32_t back_edges = 0;
  uint32_t latch = kNone;          // The source of one of them.
  uint32_t continue_item = kNone;  // kNone if a continue target is to be added.
  uint32_t continue_position = 0;  // Where the body ends.
  uint32_t last_dispatched = 0;    // A position.
  bool convergent = false;
  bool crowded = false;  // Given the liberty, the latch would be the continue target.
};

// What drivers pay for, and so is worth it only where it leaves a function with no selector at all.
struct Liberties {
  // Mesa moves a continue construct that several `continue`s reach to the top of the next iteration, and
  // keeps all that it reads alive round the loop. RADV took ten times as long over an interpreter's loop.
  bool crowded_latches = false;
  // A case of any switch breaks out of the loop around it directly, as one of a declared switch may. naga has
  // misread that, and drivers have crashed on it.
  bool far_breaks = false;
};

struct Outline {
  const Graph& input;
  std::span<const Declaration> declarations;  // For each block, or empty.
  Flattening flattening = Flattening::kNothing;
  Liberties liberties;

  Digraph graph;  // The input without repeated edges, and with edges to and from dead items.
  LoopForest forest;
  std::span<uint32_t> hops;  // For each edge, the item that it enters, or for a back edge the loop's item.
  std::span<Item> items;     // The blocks, then the loops.
  std::span<LoopShape> shapes;
  std::span<uint32_t> order;    // The items in topological order, the root first.
  UntypedTree dominators;       // Of the items, with an edge from each header to its declared merge.
  std::span<uint32_t> item_at;  // For each position.
  uint32_t irreducible_loops = 0;
  uint32_t reconvergence_choices = 0;

  bool IsLoop(uint32_t item) const { return item >= graph.size(); }
  uint32_t ItemOf(uint32_t loop) const { return graph.size() + loop; }
  uint32_t LoopOf(uint32_t item) const { return item - graph.size(); }
  // The item that starts with `block`: the loop that it heads, or the block itself.
  uint32_t ItemStartingAt(uint32_t block) const {
    return forest.IsHeader(block) ? ItemOf(forest.loop_of[block]) : block;
  }
  bool IsSwitch(uint32_t block) const { return input.blocks[block].is_switch || LiveEdgeCount(block) > 2; }
  bool IsDeclaredByInput(uint32_t block) const {
    return !declarations.empty() && !declarations[block].inferred;
  }

  uint32_t LiveEdgeCount(uint32_t block) const {
    uint32_t count = graph.successors(block).size();
    if (declarations.empty()) return count;
    for (const uint32_t successor : graph.successors(block)) count -= items[successor].dead;
    return count;
  }

  // Calls visit(successor, hop, is_back_edge) for each edge out of `block`.
  template <typename Visit>
  void ForEachEdge(uint32_t block, Visit&& visit) const {
    for (uint32_t edge = graph.offsets[block]; edge < graph.offsets[block + 1]; ++edge) {
      visit(graph.targets[edge], hops[edge], forest.IsBackEdge(block, graph.targets[edge]));
    }
  }
};

// The passes, in order. Those that return a bool return false if loops nest too deeply.

// Fills in graph, forest, hops, items and shapes.
bool FindItems(Outline& outline, Arena& arena);
// Fills in order and dominators, hangs each item under its dominator, and vets the declared merges.
void PlaceUnderDominators(Outline& outline, Arena& arena);
// Moves out of each loop the blocks that are to run after it.
void PlaceLoopExits(Outline& outline, Arena& arena);
// Makes existing blocks continue targets where that does no harm.
void PlaceContinueTargets(Outline& outline, Arena& arena);
// Makes cases of the joins that a declared switch falls into.
void KeepFallThroughs(Outline& outline, Arena& arena);
// Orders siblings, and numbers the items.
bool AssignPositions(Outline& outline, Arena& arena);

}  // namespace spvs
