#include "rewrite/plan_index.h"

#include <algorithm>
#include <numeric>

namespace spvs::rewrite {

template <typename Key>
EdgeLists<Key>::EdgeLists(const Plan& plan, uint32_t PlanEdge::* key, uint32_t key_count, Arena& arena)
    : offsets_(arena.Array<uint32_t>(key_count + 2)),
      edges_(arena.Allocate<EdgeId>(plan.edges.size()), plan.edges.size()),
      ranks_(arena, plan.edges.size()) {
  const auto list_of = [&](EdgeId edge) -> uint32_t { return plan.edges[edge.value].*key + 1; };
  for (const EdgeId edge : ranks_.ids()) ranks_[edge] = offsets_[list_of(edge)]++;
  std::exclusive_scan(offsets_.begin(), offsets_.end(), offsets_.begin(), 0u);
  for (const EdgeId edge : ranks_.ids()) edges_[offsets_[list_of(edge)] + ranks_[edge]] = edge;
}

PlanIndex::PlanIndex(const Plan& plan, uint32_t block_count, Arena& arena)
    : plan_(plan),
      has_only_natural_loops_(plan.irreducible_loops == 0),
      node_of_(arena, block_count),
      source_of_(arena, edge_count() + 1, kEntry),
      incoming_(plan, &PlanEdge::target, node_count(), arena),
      arrivals_(plan, &PlanEdge::destination, block_count, arena) {
  for (const NodeId node : nodes()) {
    if (IsLoopHeader(node) && (*this)[node].loop_entry == kNone) has_only_natural_loops_ = false;
  }
  SortNodesByKind(arena);
  FindSources();
  dominance_ = PlanDominance(*this, arena);
}

// No processor predicts which nodes are original, so each is written to both lists and counted in one.
void PlanIndex::SortNodesByKind(Arena& arena) {
  NodeId* const originals = arena.Allocate<NodeId>(node_of_.size() + 1);
  NodeId* const added = arena.Allocate<NodeId>(node_count());
  uint32_t count = 0;
  for (const NodeId node : nodes()) {
    originals[count] = added[node.value - count] = node;
    count += IsOriginal(node);
  }
  BlockId* const blocks = arena.Allocate<BlockId>(count);
  for (uint32_t rank = 0; rank < count; ++rank) {
    blocks[rank] = BlockOf(originals[rank]);
    node_of_[blocks[rank]] = originals[rank];
  }
  blocks_ = {blocks, count};
  added_nodes_ = {added, node_count() - count};
}

// The edges are in the order of their sources, so it is enough to mark where each node's edges start.
void PlanIndex::FindSources() {
  for (const NodeId node : nodes()) source_of_[FirstEdge(node)] = node;
  NodeId latest = kEntry;
  for (NodeId& source : source_of_.values()) source = latest = NodeId(std::max(latest.value, source.value));
}

}  // namespace spvs::rewrite
