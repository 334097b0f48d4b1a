#include "rewrite/plan_index.h"

#include <numeric>

namespace spvs::rewrite {

template <typename Key>
EdgeLists<Key>::EdgeLists(const Plan& plan, uint32_t PlanEdge::* key, uint32_t key_count, Arena& arena)
    : offsets_(arena.Array<uint32_t>(key_count + 2)) {
  // Each count is kept two places on, so that filling leaves each offset at the start of its list.
  for (const PlanEdge& edge : plan.edges) {
    if (edge.*key != kNone) ++offsets_[edge.*key + 2];
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  edges_ = {arena.Allocate<EdgeId>(offsets_.back()), offsets_.back()};
  for (uint32_t edge = 0; edge < plan.edges.size(); ++edge) {
    if (plan.edges[edge].*key != kNone) edges_[offsets_[plan.edges[edge].*key + 1]++] = EdgeId(edge);
  }
}

PlanIndex::PlanIndex(const Plan& plan, uint32_t block_count, Arena& arena)
    : plan_(plan),
      has_only_natural_loops_(plan.irreducible_loops == 0),
      node_of_(arena, block_count),
      source_of_(arena, edge_count()),
      arrival_rank_(arena, edge_count()),
      incoming_(plan, &PlanEdge::target, node_count(), arena),
      arrivals_(plan, &PlanEdge::destination, block_count, arena) {
  AncestorTree<NodeId> dominators(arena, node_count());
  // A merge or continue target that nothing reaches hangs under its header.
  Table<NodeId, NodeId> header_of(arena, node_count());
  for (const NodeId id : nodes()) {
    const PlanNode& node = (*this)[id];
    dominators.AttachUnderPredecessors(id, header_of[id]);
    for (const EdgeId edge : Outgoing(id)) {
      source_of_[edge] = id;
      if (Target(edge) > id) dominators.AddEdge(id, Target(edge));
    }
    if (IsOriginal(id)) node_of_[BlockOf(id)] = id;
    if (node.merge != kNone) header_of[NodeId(node.merge)] = id;
    if (!IsLoopHeader(id)) continue;
    header_of[NodeId(node.continue_target)] = id;
    if (node.loop_entry == kNone) has_only_natural_loops_ = false;
  }
  dominance_ = SubtreeRanges(dominators, node_count(), arena);
  for (const BlockId block : node_of_.ids()) {
    uint32_t rank = 0;
    for (const EdgeId edge : Arrivals(block)) arrival_rank_[edge] = rank++;
  }
}

}  // namespace spvs::rewrite
