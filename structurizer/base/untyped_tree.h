// A tree that grows at its leaves and answers questions about ancestors in logarithmic time.
//
// Beside its parent each node keeps one longer jump, with lengths that follow the skew-binary numbers (Myers,
// "An applicative random-access stack", 1983). Plain walks up a dominator tree are quadratic on long chains.
#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "spv_structurize/plan.h"

namespace spvs {

class UntypedTree {
 public:
  UntypedTree() = default;
  UntypedTree(Arena& arena, uint32_t size) : nodes_(arena.Array<Node>(size)) {}

  // Adds `node`, or moves it while it has no children. A root has the parent kNone.
  void Attach(uint32_t node, uint32_t parent) {
    if (parent == kNone) {
      nodes_[node] = {kNone, node, 0, 0};
      return;
    }
    const Node above = nodes_[parent];
    const Node far = nodes_[above.jump];
    const bool merge_jumps = above.depth - far.depth == far.depth - far.jump_depth;
    // Chosen by a mask, since no processor predicts this.
    const uint32_t mask = merge_jumps ? UINT32_MAX : 0;
    nodes_[node] = {parent, (far.jump & mask) | (parent & ~mask), above.depth + 1,
                    (far.jump_depth & mask) | (above.depth & ~mask)};
  }

  bool Contains(uint32_t node) const { return nodes_[node].depth != kNone; }
  uint32_t Parent(uint32_t node) const { return nodes_[node].parent; }
  uint32_t Depth(uint32_t node) const { return nodes_[node].depth; }

  // `node` itself if it is no deeper than that.
  uint32_t AncestorAt(uint32_t node, uint32_t depth) const {
    while (nodes_[node].depth > depth) {
      node = nodes_[node].jump_depth >= depth ? nodes_[node].jump : nodes_[node].parent;
    }
    return node;
  }

  // A node is its own ancestor.
  bool IsAncestor(uint32_t ancestor, uint32_t node) const {
    return AncestorAt(node, Depth(ancestor)) == ancestor;
  }

  // The deepest one. `a` may be kNone, so that a loop can fold this over many nodes.
  uint32_t CommonAncestor(uint32_t a, uint32_t b) const {
    if (a == kNone) return b;
    a = AncestorAt(a, Depth(b));
    b = AncestorAt(b, Depth(a));
    while (a != b) {
      const bool jump = nodes_[a].jump != nodes_[b].jump;
      a = jump ? nodes_[a].jump : nodes_[a].parent;
      b = jump ? nodes_[b].jump : nodes_[b].parent;
    }
    return a;
  }

 private:
  struct Node {
    uint32_t parent = kNone;
    uint32_t jump = kNone;
    uint32_t depth = kNone;
    uint32_t jump_depth = kNone;
  };

  std::span<Node> nodes_;
};

}  // namespace spvs
