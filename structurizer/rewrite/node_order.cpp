// Keeps the input's order of blocks, on which the quality of drivers' code depends, except where a block
// would come before a dominator. An added node goes in front of the first block that it dominates or, failing
// that, behind the node that precedes it in the plan.

#include <algorithm>

#include "base/buckets.h"
#include "rewrite/context.h"

namespace spvs::rewrite {
namespace {
struct Rewrite {
  const PlanIndex& p;
  Arena& arena;
  AncestorTree<NodeId> dominators;
  std::span<uint32_t> node_of;
  struct {
    std::span<const PlanNode> nodes;
  } plan;
  bool IsOriginal(uint32_t n) const { return p.IsOriginal(NodeId(n)); }
};

class NodeOrder {
 public:
  explicit NodeOrder(const Rewrite& rewrite)
      : rewrite_(rewrite),
        nodes_(rewrite.arena.Array<Node>(rewrite.plan.nodes.size())),
        order_(rewrite.arena.Array<uint32_t>(nodes_.size())),
        waiting_(rewrite.arena, nodes_.size(), 0),
        ready_(rewrite.arena, 16) {
    for (uint32_t node = 1; node < nodes_.size(); ++node) {
      const uint32_t above = rewrite.dominators.Parent(NodeId(node)).value;
      nodes_[node].block_above = rewrite.IsOriginal(above) ? above : nodes_[above].block_above;
    }
    for (size_t node = nodes_.size(); node-- > 1;) {
      if (rewrite.IsOriginal(node) || nodes_[node].leads_to_block)
        nodes_[rewrite.dominators.Parent(NodeId(node)).value].leads_to_block = true;
    }
  }

  std::span<const uint32_t> Run() {
    for (const uint32_t node : rewrite_.node_of) {
      if (node == kNone) continue;
      Offer(node);
      for (size_t next = 0; next < ready_.size(); ++next) Place(ready_[next]);
      ready_.clear();
    }
    return order_;
  }

 private:
  struct Node {
    uint32_t block_above = kNone;  // The nearest dominator that is a block of the input.
    bool leads_to_block = false;
    bool placed = false;
  };

  void Offer(uint32_t node) {
    const uint32_t above = nodes_[node].block_above;
    if (above == kNone || nodes_[above].placed) {
      ready_.push_back(node);
    } else {
      waiting_.Add(above, node);
    }
  }

  void Place(uint32_t node) {
    const auto first = order_.begin() + count_;
    for (uint32_t step = node; step != kNone && !nodes_[step].placed;
         step = rewrite_.dominators.Parent(NodeId(step)).value) {
      nodes_[step].placed = true;
      order_[count_++] = step;
    }
    std::reverse(first, order_.begin() + count_);
    if (!rewrite_.IsOriginal(node)) return;
    for (uint32_t next = node + 1; next < nodes_.size() && !rewrite_.IsOriginal(next); ++next) {
      if (!nodes_[next].leads_to_block) Offer(next);
    }
    for (const uint32_t waiter : waiting_[node]) ready_.push_back(waiter);
  }

  const Rewrite& rewrite_;
  std::span<Node> nodes_;
  std::span<uint32_t> order_;
  Buckets<uint32_t, uint32_t> waiting_;  // By block_above.
  Vector<uint32_t> ready_;
  uint32_t count_ = 0;
};

}  // namespace

std::span<const NodeId> OrderNodes(const Context& c) {
  const PlanIndex& p = c.plan;
  Rewrite r{p,
            c.arena,
            {c.arena, p.node_count()},
            c.arena.Array<uint32_t>(c.source.block_count()),
            {{&p[NodeId(0)], p.node_count()}}};
  Table<NodeId, NodeId> h(c.arena, p.node_count());
  for (NodeId n : p.nodes()) {
    r.dominators.AttachUnderPredecessors(n, h[n]);
    for (EdgeId e : p.Outgoing(n))
      if (p.Target(e) > n) r.dominators.AddEdge(n, p.Target(e));
    if (p[n].merge != kNone) h[NodeId(p[n].merge)] = n;
    if (p.IsLoopHeader(n)) h[NodeId(p[n].continue_target)] = n;
  }
  for (BlockId b : c.source.blocks()) r.node_of[b.value] = p.NodeOf(b).value;
  auto o = NodeOrder(r).Run();
  auto out = c.arena.Array<NodeId>(o.size());
  for (size_t i = 0; i < o.size(); ++i) out[i] = NodeId(o[i]);
  return out;
}

}  // namespace spvs::rewrite
