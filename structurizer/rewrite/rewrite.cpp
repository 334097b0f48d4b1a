#include "rewrite/rewrite.h"

#include <algorithm>
#include <numeric>

#include "base/message.h"

namespace spvs::rewrite {

using spv::Op;

namespace {

EdgeLists GroupEdges(const Plan& plan, uint32_t PlanEdge::* key, uint32_t key_count, Arena& arena) {
  // Counted two places on, so that filling leaves each offset at the start of its list.
  const std::span offsets = arena.Array<uint32_t>(key_count + 2);
  for (const PlanEdge& edge : plan.edges) {
    if (edge.*key != kNone) ++offsets[edge.*key + 2];
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  const std::span edges(arena.Allocate<uint32_t>(offsets.back()), offsets.back());
  for (uint32_t edge = 0; edge < plan.edges.size(); ++edge) {
    if (plan.edges[edge].*key != kNone) edges[offsets[plan.edges[edge].*key + 1]++] = edge;
  }
  return {offsets, edges};
}

Error BadPhi(const Rewrite& rewrite, spirv::Instruction phi, const char* values, uint32_t source) {
  const spirv::Module& module = rewrite.module;
  return MakeError(ErrorCode::kMalformed, "word ", module.OffsetOf(phi), ": phi ", module.Describe(phi[2]),
                   " has ", values, " for the edge from block ",
                   module.Describe(rewrite.blocks[source].label));
}

}  // namespace

Rewrite::Rewrite(const spirv::Module& source, const spirv::Function& source_function, const Plan& source_plan,
                 Globals& module_globals, Arena& memory)
    : module(source),
      function(source_function),
      blocks(module.blocks(function)),
      plan(source_plan),
      globals(module_globals),
      arena(memory),
      node_of(arena.Array<uint32_t>(blocks.size(), kNone)),
      source_of(arena.Array<uint32_t>(plan.edges.size())),
      arrival_rank(arena.Array<uint32_t>(plan.edges.size())),
      incoming(GroupEdges(plan, &PlanEdge::target, plan.nodes.size(), arena)),
      arrivals(GroupEdges(plan, &PlanEdge::destination, blocks.size(), arena)),
      dominators(arena, plan.nodes.size()),
      first_new_id(globals.bound()),
      new_values(arena, plan.nodes.size()),
      phis(arena, 2 * plan.nodes.size()),
      phi_inputs(arena, 4 * plan.edges.size()),
      phis_in(arena, plan.nodes.size(), 2 * plan.nodes.size()),
      test_operands(arena.Array<Id>(plan.nodes.size())),
      boolean_test_of(arena.Array<uint32_t>(plan.nodes.size(), kNone)),
      patches(arena),
      added_words(arena),
      variables(arena),
      prologues(arena, plan.nodes.size(), 0),
      epilogues(arena, plan.nodes.size(), 0) {
  // A merge or continue target that nothing reaches hangs under its header.
  const std::span header_of = arena.Array<uint32_t>(plan.nodes.size(), kNone);
  for (uint32_t index = 0; index < plan.nodes.size(); ++index) {
    const PlanNode& node = plan.nodes[index];
    for (const uint32_t edge : incoming[index]) {
      if (edge < node.first_edge) dominators.AddEdge(NodeId(source_of[edge]), NodeId(index));
    }
    dominators.AttachUnderPredecessors(NodeId(index), NodeId(header_of[index]));
    std::ranges::fill(source_of.subspan(node.first_edge, node.edge_count), index);
    if (node.kind == NodeKind::kBlock) node_of[node.block] = index;
    if (node.merge != kNone) header_of[node.merge] = index;
    if (node.continue_target != kNone) header_of[node.continue_target] = index;
  }
  dominance = SubtreeRanges(dominators, plan.nodes.size(), arena);
  for (uint32_t index = 0; index < arrivals.edges.size(); ++index) {
    const uint32_t edge = arrivals.edges[index];
    arrival_rank[edge] = index - arrivals.offsets[plan.edges[edge].destination];
  }
}

Id Rewrite::NewValueIn(uint32_t node) {
  const Id id = globals.NewId();
  while (new_values.size() < id - first_new_id) new_values.push_back({});
  new_values.push_back({.node = node});
  return id;
}

uint32_t Rewrite::AddPhi(Phi::Origin origin, Id type, Id result, uint32_t node, uint32_t input_count) {
  const uint32_t index = phis.size();
  if (result == 0) {
    result = NewValueIn(node);
    new_values.back().phi = index;
  }
  const uint32_t first_input = phi_inputs.size();
  phis.push_back({result, type, node, first_input, first_input, origin});
  std::uninitialized_fill_n(phi_inputs.Extend(input_count), input_count, 0);
  phis_in.Add(node, index);
  return index;
}

bool Rewrite::StrictlyDominates(Id value, uint32_t node) {
  const NewValue* made = FindNew(value);
  const uint32_t block = BlockDefining(value);
  if (made ? made->node == kNone : block == kNone) return true;
  const uint32_t home = made ? made->node : node_of[block];
  return home < node && dominance.IsAncestor(NodeId(home), NodeId(node));
}

AddedInstruction Rewrite::AddInstruction(Op op, spirv::WordList operands) {
  const AddedInstruction offset = added_words.size();
  added_words.push_back(spirv::FirstWord(op, 1 + operands.size()));
  added_words.Append(operands);
  return offset;
}

Id Rewrite::AddVariable(Id type) {
  const Id pointer = globals.FunctionPointer(type);
  const Id variable = NewValueIn(0);
  variables.push_back(AddInstruction(
      Op::OpVariable, {pointer, variable, static_cast<uint32_t>(spv::StorageClass::Function)}));
  return variable;
}

void Rewrite::MoveToVariable(Phi& phi, std::span<const uint32_t> edges) {
  phi.variable = AddVariable(phi.type);
  for (uint32_t index = 0; index < edges.size(); ++index) {
    const Id value = phi_inputs[phi.first_input + index];
    if (value != 0)
      epilogues.Add(source_of[edges[index]], AddInstruction(Op::OpStore, {phi.variable, value}));
  }
}

Status ReadPhis(Rewrite& rewrite) {
  const spirv::Module& module = rewrite.module;
  struct Place {
    uint32_t block = kNone;
    uint32_t rank = 0;
  };
  // For each predecessor of the block at hand, its place among the arrivals.
  const std::span places = rewrite.arena.Array<Place>(rewrite.blocks.size());
  for (uint32_t index = 0; index < rewrite.blocks.size(); ++index) {
    const spirv::Block& block = rewrite.blocks[index];
    const uint32_t zone = block.begin + module.At(block.begin).size();
    if (zone == block.phis_end || rewrite.node_of[index] == kNone) continue;
    if (index == 0) {
      return MakeError(ErrorCode::kMalformed, "word ", zone, ": the entry block ",
                       module.Describe(block.label),
                       " has a phi, which has no value when the function starts");
    }
    const std::span arrivals = rewrite.arrivals[index];
    for (const uint32_t edge : arrivals)
      places[rewrite.SourceBlock(edge)] = {index, rewrite.arrival_rank[edge]};

    // Line information may also stand in front of the label.
    bool has_lines =
        rewrite.blocks[index - 1].terminator + module.At(rewrite.blocks[index - 1].terminator).size() !=
        block.begin;
    for (const spirv::Instruction instruction : module.Between(zone, block.phis_end)) {
      if (instruction.op() != Op::OpPhi) {
        has_lines = true;
        continue;
      }
      Phi& phi = rewrite.phis[rewrite.AddPhi(Phi::Origin::kInput, instruction[1], instruction[2],
                                             rewrite.node_of[index], arrivals.size())];
      phi.pinned = has_lines || rewrite.globals.IsDecorated(phi.result);
      Id* const inputs = rewrite.phi_inputs.data() + phi.first_input;
      for (uint32_t word = 3; word < instruction.size(); word += 2) {
        const uint32_t source = module.BlockOf(rewrite.function, instruction[word + 1]);
        if (source == spirv::kNoBlock || places[source].block != index) continue;
        Id& input = inputs[places[source].rank];
        if (input != 0 && input != instruction[word])
          return BadPhi(rewrite, instruction, "two values", source);
        input = instruction[word];
      }
      for (uint32_t rank = 0; rank < arrivals.size(); ++rank) {
        if (module.DefinitionOf(inputs[rank]).offset != 0) continue;
        return BadPhi(rewrite, instruction, "no value", rewrite.SourceBlock(arrivals[rank]));
      }
    }
  }
  rewrite.input_phi_count = rewrite.phis.size();
  return {};
}

}  // namespace spvs::rewrite
