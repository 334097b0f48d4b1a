// A plan's order is topological but for its back edges, so a node's immediate dominator is the common
// ancestor of its earlier predecessors, and the later of two nodes is never the other's ancestor (Cooper,
// Harvey and Kennedy, 2001).
//
// Plain walks up the tree are enough here, where any graph needs an AncestorTree. Every join of a plan
// belongs to a construct, and its walks pass each node of that construct at most once. So the time is at most
// the nodes times the depth of the nest. Outer joins also leap over what inner ones have walked, or else the
// continue target of each loop in a nest could walk the whole innermost body.

#include "rewrite/plan_dominance.h"

#include <algorithm>
#include <utility>

#include "rewrite/plan_index.h"

namespace spvs::rewrite {
namespace {

struct TreeNode {
  NodeId parent;
  NodeId passed_for;  // The last join whose walks passed this node.
};

using Tree = Table<NodeId, TreeNode>;

// `so_far` is the common ancestor of the predecessors of `join` that come before `next`.
NodeId CommonAncestor(NodeId so_far, NodeId next, NodeId join, Tree& tree) {
  for (;;) {
    const NodeId earlier(std::min(so_far.value, next.value)), later(std::max(so_far.value, next.value));
    if (earlier == later || tree[later].passed_for == join) return earlier;
    const NodeId inner_join = std::exchange(tree[later].passed_for, join);
    so_far = earlier;
    next = tree[later].parent;
    // That join's dominator is above `later`. The nodes on the way come after `earlier`, so none is above it.
    if (inner_join.valid() && tree[inner_join].parent >= earlier) next = tree[inner_join].parent;
  }
}

Tree FindDominatorTree(const PlanIndex& plan, Arena& arena) {
  Tree tree(arena, plan.node_count() + 1);
  for (const NodeId node : plan.nodes()) {
    const std::span incoming = plan.Incoming(node);
    const std::span forward = incoming.first(incoming.size() - plan.IsLoopHeader(node));
    // A merge or continue target that nothing reaches stays under its header. A merge of kNone is clamped to
    // a spare entry, which saves a branch.
    tree[NodeId(std::min(plan[node].merge, plan.node_count()))].parent = node;
    if (plan.IsLoopHeader(node)) tree[NodeId(plan[node].continue_target)].parent = node;
    if (forward.empty()) continue;
    NodeId dominator = plan.Source(forward.front());
    for (const EdgeId edge : forward.subspan(1))
      dominator = CommonAncestor(dominator, plan.Source(edge), node, tree);
    tree[node].parent = dominator;
  }
  return tree;
}

}  // namespace

PlanDominance::PlanDominance(const PlanIndex& plan, Arena& arena) : ranges_(arena, plan.node_count()) {
  const Arena::Scope scratch(arena);
  const Tree tree = FindDominatorTree(plan, arena);
  const IndexRange below_entry(PlanIndex::kEntry + 1, NodeId(plan.node_count()));
  for (const NodeId node : below_entry.Reversed()) {
    SPVS_ASSERT(tree[node].parent < node);
    Range& parent = ranges_[tree[node].parent];
    ranges_[node].first = parent.size;
    parent.size += ranges_[node].size;
  }
  for (const NodeId node : below_entry) ranges_[node].first += ranges_[tree[node].parent].first;
}

}  // namespace spvs::rewrite
