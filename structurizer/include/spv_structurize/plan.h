// A bare control-flow graph in, a plan for structured control flow out: for compilers that keep their own IR.
//
// A plan is a new graph. It holds each reachable block once, and some added nodes that compute nothing. Where
// an edge of the input cannot be a merge, break or continue, it sets one integer variable, the selector, and
// tests on the selector lead it to its destination. The constructs obey SPIR-V's rules, every join is a
// merge, a continue target or a loop header, and nothing nests deeper than kMaxNestingDepth.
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
  uint32_t loop_entry = kNone;  // For the header of a loop with only one entry, that block.
  uint32_t low = 0;
  uint32_t high = 0;
};

struct PlanEdge {
  uint32_t target = kNone;       // The node to go to.
  uint32_t destination = kNone;  // For an edge of the input, the block that it arrives at in the end.
  uint32_t selector = kNone;     // The value to give the selector first; kNone leaves it as it is.
  uint32_t restarts = kNone;     // For an edge of the input that goes round a loop, that loop's header node.
};

struct Plan {
  View<PlanNode> nodes;  // Node 0 is the entry. Every edge but a loop's back edge leads to a later node.
  View<PlanEdge> edges;
  uint32_t loops = 0;
  uint32_t irreducible_loops = 0;
  uint32_t tests = 0;
  uint32_t depth = 0;
  uint32_t reconvergence_choices = 0;  // See Statistics.
};

// Keeps its memory between graphs. Use one for each thread.
class SPVS_API Planner {
 public:
  Planner();
  Planner(Planner&&) noexcept;
  Planner& operator=(Planner&&) noexcept;
  ~Planner();

  // Fails only if the graph is empty, past a limit or names a block that it lacks. The plan's views last
  // until the next Run.
  Result<Plan> Run(const Graph& graph);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace spvs
