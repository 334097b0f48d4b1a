#include "rewrite/dead_ends.h"

#include <algorithm>

#include "plan/hints.h"
#include "spirv/effects.h"

namespace spvs::rewrite {
namespace {

// Whether several edges lead to one dead end. Most functions have no dead end at all.
bool MayShareDeadEnd(const spirv::Module& module, const spirv::Function& function, Arena& arena) {
  const Arena::Scope scratch(arena);
  Table<BlockId, uint32_t> entries;
  for (const BlockId block : Indices<BlockId>(function.block_count)) {
    const spirv::Block& facts = module.blocks(function)[block.value];
    if (facts.target_count != 0 || !spirv::IsDeadEnd(module, facts)) continue;
    if (entries.empty()) {
      entries = {arena, function.block_count};
      for (const uint32_t target : module.targets(function)) ++entries[BlockId(target)];
    }
    if (entries[block] > 1) return true;
  }
  return false;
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
  if (!MayShareDeadEnd(module, function, arena)) return;

  // A dead end that a right hint names is a join by the input's own will.
  const FlowGraph flow(graph, arena);
  const Hints hints = JudgeHints(flow, {}, arena);
  Table<BlockId, Sharing> sharing(arena, block_count_);
  for (const BlockId block : sharing.ids())
    sharing[block].may_copy =
        spirv::IsDeadEnd(module, module.blocks(function)[block.value]) && !hints[block].is_merge;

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
