// A plan with typed indices, and with the tables that lead backwards through it.
//
// An edge of the input starts at an original node and may pass added nodes before it gets to its destination.
// So a block has two lists of edges, which are the same unless added nodes lead to it:
//
//     a --1--> guard --3--> c        The arrivals of c are edges 1 and 2, where the input's edges start.
//     b --2----^                     Its only incoming edge is 3.
#pragma once

#include <span>

#include "base/index.h"
#include "rewrite/plan_dominance.h"
#include "spv_structurize/plan.h"

namespace spvs::rewrite {

// A list of edges for each key, in the plan's order.
template <typename Key>
class EdgeLists {
 public:
  // An edge whose key is kNone is in no list.
  EdgeLists(const Plan& plan, uint32_t PlanEdge::* key, uint32_t key_count, Arena& arena);

  std::span<const EdgeId> operator[](Key key) const {
    SPVS_ASSERT(key.value + size_t{2} < offsets_.size());
    const uint32_t first = offsets_[key.value + size_t{1}];
    return edges_.subspan(first, offsets_[key.value + size_t{2}] - first);
  }
  // Returns the edge's place in its list.
  uint32_t RankOf(EdgeId edge) const { return ranks_[edge]; }

 private:
  // The edges without a key come first, which spares a branch for each edge: kNone + 1 wraps to 0.
  std::span<uint32_t> offsets_;
  std::span<EdgeId> edges_;
  Table<EdgeId, uint32_t> ranks_;
};

class PlanIndex {
 public:
  static constexpr NodeId kEntry{0};

  PlanIndex(const Plan& plan, uint32_t block_count, Arena& arena);

  uint32_t node_count() const { return plan_.nodes.size(); }
  uint32_t edge_count() const { return plan_.edges.size(); }
  uint32_t loop_count() const { return plan_.loops; }
  bool has_guards() const { return plan_.tests != 0; }
  // If this holds, each back edge of the plan is one of the input too, and leads to a dominator there.
  bool has_only_natural_loops() const { return has_only_natural_loops_; }
  IndexRange<NodeId> nodes() const { return Indices<NodeId>(node_count()); }
  IndexRange<EdgeId> edges() const { return Indices<EdgeId>(edge_count()); }

  // ---- Nodes

  const PlanNode& operator[](NodeId node) const {
    SPVS_ASSERT(node.value < node_count());
    return plan_.nodes[node.value];
  }
  bool IsOriginal(NodeId node) const { return (*this)[node].kind == NodeKind::kBlock; }
  bool IsGuard(NodeId node) const { return (*this)[node].kind == NodeKind::kTest; }
  bool IsLoopHeader(NodeId node) const { return (*this)[node].continue_target != kNone; }
  BlockId BlockOf(NodeId node) const {
    SPVS_ASSERT(IsOriginal(node));
    return BlockId((*this)[node].block);
  }
  // Returns an invalid id for a block that the plan drops.
  NodeId NodeOf(BlockId block) const { return node_of_[block]; }
  // The blocks that the plan keeps, in its order.
  std::span<const BlockId> blocks() const { return blocks_; }
  std::span<const NodeId> added_nodes() const { return added_nodes_; }
  // A node dominates itself.
  bool Dominates(NodeId dominator, NodeId node) const { return dominance_.Dominates(dominator, node); }

  // ---- Edges

  const PlanEdge& operator[](EdgeId edge) const {
    SPVS_ASSERT(edge.value < edge_count());
    return plan_.edges[edge.value];
  }
  NodeId Source(EdgeId edge) const { return source_of_[edge]; }
  BlockId SourceBlock(EdgeId edge) const { return BlockOf(Source(edge)); }
  NodeId Target(EdgeId edge) const { return NodeId((*this)[edge].target); }
  // Returns an invalid id for an edge that starts at an added node. An added entry node is the exception: its
  // edge stands for the call of the function, and arrives at the entry block.
  BlockId Destination(EdgeId edge) const { return BlockId((*this)[edge].destination); }
  bool IsBackEdge(EdgeId edge) const { return Source(edge) >= Target(edge); }
  bool PassesSelectorOn(EdgeId edge) const {
    return (*this)[edge].selector == kNone && (*this)[Target(edge)].needs_selector;
  }

  EdgeId FirstEdge(NodeId node) const { return EdgeId((*this)[node].first_edge); }
  IndexRange<EdgeId> Outgoing(NodeId node) const {
    return {FirstEdge(node), FirstEdge(node) + (*this)[node].edge_count};
  }
  std::span<const EdgeId> Incoming(NodeId node) const { return incoming_[node]; }
  EdgeId BackEdgeOf(NodeId header) const {
    SPVS_ASSERT(IsLoopHeader(header) && IsBackEdge(Incoming(header).back()));
    return Incoming(header).back();
  }
  std::span<const EdgeId> Arrivals(BlockId block) const { return arrivals_[block]; }
  // Returns the edge's place among the arrivals of its destination.
  uint32_t ArrivalRank(EdgeId edge) const {
    SPVS_ASSERT(Destination(edge).valid());
    return arrivals_.RankOf(edge);
  }

 private:
  void SortNodesByKind(Arena& arena);
  void FindSources();

  Plan plan_;
  bool has_only_natural_loops_;
  std::span<const BlockId> blocks_;
  std::span<const NodeId> added_nodes_;
  Table<BlockId, NodeId> node_of_;
  Table<EdgeId, NodeId> source_of_;  // This has a spare entry, where a last node without edges starts.
  EdgeLists<NodeId> incoming_;
  EdgeLists<BlockId> arrivals_;
  PlanDominance dominance_;
};

}  // namespace spvs::rewrite
