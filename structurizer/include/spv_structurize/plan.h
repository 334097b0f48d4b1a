// A bare control-flow graph in, a plan for structured control flow out: for compilers that keep their own IR.
//
// A plan is a new graph. It holds each reachable block once, and some added nodes that compute nothing. Where
// an edge of the input cannot be a merge, break or continue, it sets one integer variable, the selector, and
// tests on the selector lead it to its destination. The constructs obey SPIR-V's rules, and every join is
// a merge, a continue target, a loop header or a case that is fallen into.
//
// What the planner adds stays within kMaxNestingDepth. The input's own right constructs are never flattened,
// and may nest up to SPIR-V's limit of 1023.
//
// A host that writes text or keeps a tree is better served by statements.h.
#pragma once

#include <cstdint>
#include <memory>

#include "spv_structurize/base.h"

namespace spvs {

constexpr uint32_t kNone = UINT32_MAX;
constexpr uint32_t kMaxNestingDepth = 64;
constexpr uint32_t kMaxGraphBlocks = 1 << 22;
constexpr uint32_t kMaxGraphEdges = 1 << 25;

struct GraphBlock {
  // A range of Graph::successors. None means that the block leaves the function. Repeats are allowed.
  uint32_t first_successor = 0;
  uint32_t successor_count = 0;
  // The structure that the block already declares, if any: a merge, and for a loop a continue target too.
  // The plan keeps what is right and ignores the rest.
  uint32_t merge = kNone;
  uint32_t continue_target = kNone;
  uint32_t cost = 0;        // Instructions. Only a cheap block is made a continue target.
  bool is_switch = false;   // Implied by more than two distinct successors.
  bool convergent = false;  // Holds a barrier, derivative or subgroup operation.
};

// Block 0 is the entry.
struct Graph {
  View<GraphBlock> blocks;
  View<uint32_t> successors;
};

enum class NodeKind : uint8_t {
  kBlock,        // A block of the input, with one edge for each distinct successor, lowest first.
  kJump,         // Empty, with one edge.
  kTest,         // Takes its first edge if low <= selector <= high, and otherwise its second.
  kUnreachable,  // A merge that nothing reaches.
};

struct PlanNode {
  NodeKind kind = NodeKind::kBlock;
  bool needs_selector = false;  // The selector's value on entry matters.
  // For kBlock, the block. Otherwise kNone, or the unreachable block that was declared in this place.
  uint32_t block = kNone;
  uint32_t first_edge = 0;
  uint32_t edge_count = 0;
  // Nodes. A header has a merge, and a loop's header a continue target as well. A branch with no merge is a
  // conditional break or continue.
  uint32_t merge = kNone;
  uint32_t continue_target = kNone;
  // For a loop's header, the block that starts each iteration. It is kNone if the loop dispatches among
  // several entries, and also if that block starts a loop inside this one. Only `needs_selector` tells a
  // kJump header that dispatches from one that does not.
  uint32_t loop_entry = kNone;
  uint32_t low = 0;
  uint32_t high = 0;
};

struct PlanEdge {
  uint32_t target = kNone;       // The node to go to.
  uint32_t destination = kNone;  // For an edge of the input, the block that it arrives at in the end.
  uint32_t selector = kNone;     // The value to give the selector first; kNone leaves it as it is.
  uint32_t restarts = kNone;     // For an edge of the input that goes round a loop, that loop's header node.
};

enum class EdgeKind : uint8_t {
  kNext,         // To the next node in the same construct, or from a header into one of its branches.
  kToMerge,      // To the merge of the innermost construct, a selection that is no switch.
  kBreakSwitch,  // To the merge of the innermost switch, with no loop in between.
  kBreakLoop,    // To the merge of the innermost loop, with no switch in between.
  kContinue,     // To the continue target of the innermost loop, unless that is its header.
  kBackEdge,     // To the header of the innermost loop.
  kFallThrough,  // From the end of one case to the start of another. Only a declared switch has these.
};

struct EdgeRole {
  EdgeKind kind = EdgeKind::kNext;
  // For an edge of a kBlock node, the index among that block's successors of the first that it stands for.
  uint32_t successor = kNone;
};

struct Plan {
  View<PlanNode> nodes;  // Node 0 is the entry. Every edge but a loop's back edge leads to a later node.
  View<PlanEdge> edges;
  uint32_t loops = 0;
  uint32_t irreducible_loops = 0;
  uint32_t tests = 0;
  uint32_t depth = 0;
  uint32_t reconvergence_choices = 0;  // See Statistics.
  View<EdgeRole> roles;                // One for each of `edges`.
};

// Keeps its memory between graphs. Use one for each thread.
class SPVS_API Planner {
 public:
  Planner();
  Planner(Planner&&) noexcept;
  Planner& operator=(Planner&&) noexcept;
  ~Planner();

  // Fails with kMalformed if the graph is empty or names a block that it lacks. Fails with kLimitExceeded if
  // it is too large, or if its own constructs, with those that must be added, nest deeper than 1023. The
  // plan's views last until the next Run.
  Result<Plan> Run(const Graph& graph);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace spvs
