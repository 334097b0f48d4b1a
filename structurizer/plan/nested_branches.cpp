#include "plan/nested_branches.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/index.h"

namespace spvs {
namespace {

class BranchNester {
 public:
  BranchNester(const Graph& graph, Arena& arena)
      : graph_(graph),
        nodes_(arena, graph.blocks.size() + graph.blocks.size() / 4),
        edges_(arena, 2 * graph.blocks.size()),
        open_(arena, 16) {}

  std::optional<Plan> Run(uint32_t max_depth) {
    const BlockId last(graph_.blocks.size() - 1);
    for (BlockId block(0);; ++block) {
      const GraphBlock& facts = graph_.blocks[block.value];
      if (facts.merge != kNone || facts.is_switch || facts.successor_count > 2) return std::nullopt;
      if (facts.successor_count == 0 || block == last) break;
      AddBranch(block);
      if (!EndArms() || heading_ != block + 1 || depth_ > max_depth) return std::nullopt;
    }
    if (heading_ != last || graph_.blocks[last.value].successor_count != 0 || !open_.empty())
      return std::nullopt;
    AddNode(NodeKind::kBlock, last, 0);
    return Plan{.nodes = nodes_.values(), .edges = edges_.values(), .depth = depth_};
  }

 private:
  // An open selection, and its edge that waits for the current arm to end. That is the header's second edge,
  // or in an else arm the edge out of the first arm.
  struct Selection {
    NodeId header;
    EdgeId waiting;
    BlockId waits_for;
    bool is_in_else = false;
  };

  // The pending edges lead to the new node, and its first edge is pending next.
  NodeId AddNode(NodeKind kind, BlockId block, uint32_t edge_count) {
    const NodeId node = nodes_.Add(
        {.kind = kind, .block = block.value, .first_edge = edges_.size(), .edge_count = edge_count});
    if (pending_.valid()) edges_[pending_].target = node.value;
    if (ended_.header.valid()) {
      nodes_[ended_.header].merge = edges_[ended_.waiting].target = node.value;
      ended_ = {};
    }
    pending_ = EdgeId(edges_.size());
    return node;
  }

  void AddBranch(BlockId block) {
    const GraphBlock& facts = graph_.blocks[block.value];
    const uint32_t* const successors = graph_.successors.data() + facts.first_successor;
    const auto [low, high] = std::minmax(successors[0], successors[facts.successor_count - 1]);
    const NodeId node = AddNode(NodeKind::kBlock, block, low == high ? 1 : 2);
    edges_.Add({.destination = low});
    heading_ = BlockId(low);
    if (low == high) return;
    open_.push_back({node, edges_.Add({.destination = high}), BlockId(high)});
    depth_ = std::max<uint32_t>(depth_, open_.size());
  }

  // Ends each arm that the pending edges leave. Returns false if two arms head for different blocks.
  bool EndArms() {
    while (!open_.empty() && heading_ >= open_.back().waits_for) {
      if (ended_.header.valid()) {
        // No two selections may share a merge.
        AddNode(NodeKind::kJump, BlockId(), 1);
        edges_.Add({});
      }
      Selection& selection = open_.back();
      if (heading_ == selection.waits_for) {
        ended_ = selection;
        open_.pop_back();
      } else if (std::exchange(selection.is_in_else, true)) {
        return false;
      } else {
        std::swap(pending_, selection.waiting);
        std::swap(heading_, selection.waits_for);
      }
    }
    return true;
  }

  const Graph graph_;
  List<NodeId, PlanNode> nodes_;
  List<EdgeId, PlanEdge> edges_;
  Vector<Selection> open_;
  EdgeId pending_;
  Selection ended_;     // If a selection has just ended, its waiting edge is pending too.
  BlockId heading_{0};  // The block that the pending edges are headed for.
  uint32_t depth_ = 0;
};

}  // namespace

std::optional<Plan> PlanNestedBranches(const Graph& graph, const PlanTuning& tuning, Arena& arena) {
  Arena::Scope memory(arena);
  const std::optional<Plan> plan = BranchNester(graph, arena).Run(tuning.max_depth);
  if (plan) memory.Keep();
  return plan;
}

}  // namespace spvs
