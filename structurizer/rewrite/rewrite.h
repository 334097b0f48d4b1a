// Applies a plan to one SPIR-V function: the state that the passes share, and the passes.
//
// Every block keeps its label and its instructions. What changes is how values get from block to block:
//
//   1. Each phi becomes a list of values, one for each edge of the input that arrives at its block.
//   2. A definition that no longer dominates a use gets such phis too, or is computed again. So does one that
//      would stay alive beside a newer version of itself.
//   3. Each edge's values are carried through the added nodes that now lie on it.
#pragma once

#include <cstdint>
#include <span>

#include "base/ancestor_tree.h"
#include "base/buckets.h"
#include "base/subtree_ranges.h"
#include "rewrite/globals.h"
#include "spv_structurize/plan.h"

namespace spvs::rewrite {

// A block with no more phis than this puts no strain on a driver's registers.
constexpr uint32_t kFewPhis = 4;
// Edges times values, up to which versions are followed.
constexpr size_t kMaxVersionWork = 65'536;

// Lists of plan edges, in the plan's order.
struct EdgeLists {
  std::span<uint32_t> offsets;
  std::span<uint32_t> edges;

  std::span<const uint32_t> operator[](uint32_t key) const {
    return edges.subspan(offsets[key], offsets[key + 1] - offsets[key]);
  }
};

struct Phi {
  enum class Origin : uint8_t {
    kInput,
    kRepair,   // Stands for a definition that lost dominance.
    kCarrier,  // In an added node.
  };

  Id result;
  Id type;
  uint32_t node;
  // In Rewrite::phi_inputs, where 0 is any value: one for each of the block's arrivals, and one for each of
  // the node's incoming edges. The two lists are the same unless added nodes lead to the block.
  uint32_t first_arrival;
  uint32_t first_input;
  Origin origin;
  bool pinned = false;  // Has decorations or line information, so its id stays its own.
  bool dropped = false;
  Id variable = 0;  // If set, the phi is written as a load from this.
};

// An instruction to add, with ids that may have been replaced since: offsets in Rewrite::added_words.
using AddedInstruction = uint32_t;

struct Patch {
  uint32_t offset;  // Of an operand in the module.
  Id value;
};

// What is known of an id that this function's rewriting made.
struct NewValue {
  uint32_t node = kNone;  // kNone for a global.
  uint32_t phi = kNone;
  Id replacement = 0;
};

struct Rewrite {
  Rewrite(const spirv::Module& module, const spirv::Function& function, const Plan& plan, Globals& globals,
          Arena& arena);

  const spirv::Module& module;
  const spirv::Function& function;
  std::span<const spirv::Block> blocks;
  const Plan& plan;
  Globals& globals;
  Arena& arena;

  std::span<uint32_t> node_of;       // For each block; kNone if it is unreachable.
  std::span<uint32_t> source_of;     // For each edge, a node.
  std::span<uint32_t> arrival_rank;  // For each edge of the input, its place in arrivals[destination].
  EdgeLists incoming;                // For each node.
  EdgeLists arrivals;                // For each block, the edges of the input that end there.
  AncestorTree<NodeId> dominators;   // Of the nodes.
  SubtreeRanges<NodeId> dominance;   // The same, for quick questions.

  Id first_new_id;
  Vector<NewValue> new_values;
  Vector<Phi> phis;
  uint32_t input_phi_count = 0;  // They come first.
  Vector<Id> phi_inputs;
  Buckets<uint32_t, uint32_t> phis_in;  // For each node.
  std::span<Id> test_operands;          // For each test node, the selector, or its outcome as a boolean.
  std::span<uint32_t> boolean_test_of;  // See BooleanTestOf.

  bool follows_versions = false;  // See versions.h.

  Vector<Patch> patches;  // By offset.
  Vector<uint32_t> added_words;
  Vector<AddedInstruction> variables;
  Buckets<uint32_t, AddedInstruction> prologues;  // For each node, after its phis,
  Buckets<uint32_t, AddedInstruction> epilogues;  // and before its branch.

  bool IsOriginal(uint32_t node) const { return plan.nodes[node].kind == NodeKind::kBlock; }
  std::span<const PlanEdge> EdgesOf(uint32_t node) const {
    return {plan.edges.data() + plan.nodes[node].first_edge, plan.nodes[node].edge_count};
  }
  uint32_t SourceBlock(uint32_t edge) const { return plan.nodes[source_of[edge]].block; }
  bool PassesSelectorOn(const PlanEdge& edge) const {
    return edge.selector == kNone && plan.nodes[edge.target].needs_selector;
  }
  // The test whose outcome stands for the selector in `node`, or null if the selector is an integer there.
  const PlanNode* BooleanTestOf(uint32_t node) const {
    const uint32_t test = boolean_test_of[node];
    return test != kNone && boolean_test_of[test] == test ? &plan.nodes[test] : nullptr;
  }
  // The block of this function that defines `value`, or kNone.
  uint32_t BlockDefining(Id value) const {
    const uint32_t block = module.DefinitionOf(value).block - function.first_block;
    return block < blocks.size() ? block : kNone;
  }
  // Numbers the function's values for side tables. No definition of one is shorter than three words.
  uint32_t PlaceOf(Id value) const { return (module.DefinitionOf(value).offset - function.begin) / 3; }
  uint32_t place_count() const { return (function.end - function.begin) / 3 + 1; }
  NewValue* FindNew(Id id) {
    return id - first_new_id < new_values.size() ? &new_values[id - first_new_id] : nullptr;
  }

  Id NewValueIn(uint32_t node);
  // Its inputs start out as any value. A `result` of 0 asks for a new id.
  uint32_t AddPhi(Phi::Origin origin, Id type, Id result, uint32_t node, uint32_t input_count);
  std::span<Id> InputsOf(const Phi& phi) {
    return std::span(phi_inputs).subspan(phi.first_input, incoming[phi.node].size());
  }
  // Drops a phi that has a new id.
  void Replace(Phi& phi, Id value) {
    FindNew(phi.result)->replacement = value;
    phi.dropped = true;
  }
  bool StrictlyDominates(Id value, uint32_t node);
  Id Resolve(Id value) {
    for (const NewValue* made = nullptr; (made = FindNew(value)) && made->replacement != 0;)
      value = made->replacement;
    return value;
  }

  AddedInstruction AddInstruction(spv::Op op, spirv::WordList operands);
  Id AddVariable(Id type);
  // Turns a phi into a load, and its input for each of `edges` into a store.
  void MoveToVariable(Phi& phi, std::span<const uint32_t> edges);
  // A budget for added phi inputs, in proportion to the function. Past it, values go through variables.
  size_t InputBudget() const {
    return size_t{2} * (function.end - function.begin) + (follows_versions ? 8 * kMaxVersionWork : 4096);
  }
};

Status ReadPhis(Rewrite& rewrite);
Status RepairDominance(Rewrite& rewrite);
void FindBooleanTests(Rewrite& rewrite);
void CarryValues(Rewrite& rewrite);
Status CleanUpPhis(Rewrite& rewrite);
// Appends the function, and returns the number of phis that it gained.
uint32_t WriteFunction(Rewrite& rewrite, spirv::WordBuffer& output);

// The nodes in the order to write them in.
std::span<const uint32_t> OrderNodes(const Rewrite& rewrite);

}  // namespace spvs::rewrite
