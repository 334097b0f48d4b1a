#include "rewrite/dead_ends.h"

#include <algorithm>

#include "plan/hints.h"

namespace spvs::rewrite {
namespace {

using spv::Op;

bool IsDeadEnd(const spirv::Module& module, const spirv::Block& block) {
  if (block.target_count != 0 || module.At(block.terminator).op() != Op::OpUnreachable) return false;
  for (const spirv::Instruction instruction : module.Between(block.begin, block.terminator)) {
    const Op op = instruction.op();
    if (op != Op::OpLabel && op != Op::OpLine && op != Op::OpNoLine && !module.IsSourceDebugInfo(instruction))
      return false;
  }
  return true;
}

struct Sharing {
  bool may_copy = false;
  BlockId last_source;
  BlockId stand_in;  // What `last_source` branches to.
};

}  // namespace

DeadEnds::DeadEnds(const spirv::Module& module, const spirv::Function& function, const Graph& graph,
                   Arena& arena)
    : graph_(graph), block_count_(function.block_count), originals_(arena) {
  const std::span blocks = module.blocks(function);
  const auto is_dead_end = [&](const spirv::Block& block) { return IsDeadEnd(module, block); };
  if (std::ranges::none_of(blocks, is_dead_end)) return;

  // A dead end that a right hint names is a join by the input's own will.
  const FlowGraph flow(graph, arena);
  const Hints hints = JudgeHints(flow, {}, arena);
  Table<BlockId, Sharing> sharing(arena, block_count_);
  for (const BlockId block : sharing.ids())
    sharing[block].may_copy = is_dead_end(blocks[block.value]) && !hints[block].is_merge;

  Vector<uint32_t> successors(arena);
  successors.Append(graph.successors);
  for (const BlockId source : sharing.ids()) {
    if (!flow.cycles().Reaches(source)) continue;
    const GraphBlock& block = flow[source];
    for (uint32_t& target : std::span(successors).subspan(block.first_successor, block.successor_count)) {
      Sharing& shared = sharing[BlockId(target)];
      if (!shared.may_copy) continue;
      if (shared.last_source != source) {
        // The first block to branch there keeps the original.
        shared.stand_in = BlockId(shared.last_source.valid() ? block_count_ + originals_.size() : target);
        if (shared.last_source.valid()) originals_.push_back(BlockId(target));
        shared.last_source = source;
      }
      target = shared.stand_in.value;
    }
  }
  const std::span all_blocks = arena.Array<GraphBlock>(block_count_ + originals_.size());
  std::ranges::copy(graph.blocks, all_blocks.begin());
  graph_ = {all_blocks, std::span<const uint32_t>(successors)};
}

Plan DeadEnds::WithoutCopies(Plan plan, Arena& arena) const {
  if (originals_.empty()) return plan;
  const std::span nodes = arena.Array<PlanNode>(plan.nodes.size());
  const std::span edges = arena.Array<PlanEdge>(plan.edges.size());
  std::ranges::copy(plan.nodes, nodes.begin());
  std::ranges::copy(plan.edges, edges.begin());
  const auto is_copy = [&](uint32_t block) { return block != kNone && block >= block_count_; };
  for (PlanNode& node : nodes) {
    if (is_copy(node.block)) {
      node.kind = NodeKind::kUnreachable;
      node.block = kNone;
    }
    if (node.kind != NodeKind::kBlock) continue;
    const std::span own_edges = edges.subspan(node.first_edge, node.edge_count);
    for (PlanEdge& edge : own_edges) {
      if (is_copy(edge.destination)) edge.destination = originals_[edge.destination - block_count_].value;
    }
    std::ranges::sort(own_edges, {}, &PlanEdge::destination);
  }
  plan.nodes = nodes;
  plan.edges = edges;
  return plan;
}

}  // namespace spvs::rewrite
