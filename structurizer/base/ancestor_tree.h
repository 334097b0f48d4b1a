// A tree that grows at its leaves and answers questions about ancestors in logarithmic time.
//
// Beside its parent each node keeps one longer jump, with lengths that follow the skew-binary numbers (Myers,
// "An applicative random-access stack", 1983). Plain walks up a dominator tree are quadratic on long chains.
#pragma once

#include <cstdint>

#include "base/choose.h"
#include "base/index.h"

namespace spvs {

template <typename Id>
class AncestorTree {
 public:
  AncestorTree() = default;
  AncestorTree(Arena& arena, uint32_t size) : nodes_(arena, size) {}

  // Adds `node`, or moves it while it has no children. A root has no valid parent.
  void Attach(Id node, Id parent) {
    if (!parent.valid()) {
      nodes_[node] = {Id(), node, 0, 0};
      return;
    }
    SPVS_ASSERT(Contains(parent));
    const Node above = nodes_[parent];
    const Node far = nodes_[above.jump];
    const bool merge_jumps = above.depth - far.depth == far.depth - far.jump_depth;
    nodes_[node] = {parent, Id(Choose(merge_jumps, far.jump.value, parent.value)), above.depth + 1,
                    Choose(merge_jumps, far.jump_depth, above.depth)};
  }

  // These two make the dominator tree of an acyclic graph, where a node's immediate dominator is the common
  // ancestor of its predecessors. Report each edge once its source is in the tree, and then attach its
  // target.
  void AddEdge(Id from, Id to) {
    SPVS_ASSERT(Contains(from) && !Contains(to), "edges are reported in topological order");
    nodes_[to].parent = CommonAncestor(nodes_[to].parent, from);
  }
  // A node that no edge reached hangs under `otherwise`.
  void AttachUnderPredecessors(Id node, Id otherwise = {}) {
    Attach(node, nodes_[node].parent.valid() ? nodes_[node].parent : otherwise);
  }

  bool Contains(Id node) const { return nodes_[node].depth != kNone; }
  Id Parent(Id node) const { return nodes_[node].parent; }
  uint32_t Depth(Id node) const { return nodes_[node].depth; }

  // Returns `node` itself if it is no deeper than `depth`.
  Id AncestorAt(Id node, uint32_t depth) const {
    while (nodes_[node].depth > depth) node = Above(node, nodes_[node].jump_depth >= depth);
    return node;
  }

  // A node is its own ancestor.
  bool IsAncestor(Id ancestor, Id node) const { return AncestorAt(node, Depth(ancestor)) == ancestor; }

  // Returns the deepest one. `a` may be invalid, so that a loop can fold this over many nodes.
  Id CommonAncestor(Id a, Id b) const {
    if (!a.valid()) return b;
    a = AncestorAt(a, Depth(b));
    b = AncestorAt(b, Depth(a));
    while (a != b) {
      const bool jumps = nodes_[a].jump != nodes_[b].jump;
      a = Above(a, jumps);
      b = Above(b, jumps);
    }
    return a;
  }

 private:
  struct Node {
    Id parent;
    Id jump;
    uint32_t depth = kNone;
    uint32_t jump_depth = kNone;
  };

  Id Above(Id node, bool jumps) const {
    return Id(Choose(jumps, nodes_[node].jump.value, nodes_[node].parent.value));
  }

  Table<Id, Node> nodes_;
};

}  // namespace spvs
