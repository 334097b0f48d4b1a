// Hangs each item under its immediate dominator. A declared merge counts as one more edge, as it does in
// SPIR-V's own rules: that alone makes it a join of its header.

#include "base/buckets.h"
#include "plan/outline.h"

namespace spvs {
namespace {

// Visits the items in the input's order, putting off each until its predecessors have been visited. By then
// their common ancestor is its dominator.
class TopologicalSort {
 public:
  TopologicalSort(Outline& outline, Arena& arena)
      : outline_(outline),
        waiting_(arena.Array<uint32_t>(outline.items.size())),
        dispatched_(arena, outline.shapes.size(), outline.shapes.size()),
        ready_(arena, outline.items.size()) {
    for (uint32_t index = 0; index < outline.items.size(); ++index) {
      const Item& item = outline.items[index];
      waiting_[index] = item.entries + item.dispatched;
      if (item.dispatched) dispatched_.Add(item.loop, index);
    }
  }

  void Run() {
    for (; scanned_ < outline_.graph.size(); ++scanned_) {
      if (!outline_.forest.Reaches(scanned_)) continue;
      const uint32_t first = outline_.ItemStartingAt(scanned_);
      if (waiting_[first] == 0) ready_.push_back(first);
      for (size_t next = 0; next < ready_.size(); ++next) Visit(ready_[next]);
      ready_.clear();
    }
    outline_.order = outline_.order.first(visited_);
  }

 private:
  void Visit(uint32_t item) {
    outline_.order[visited_++] = item;
    outline_.dominators.Attach(item, outline_.items[item].parent);
    if (outline_.IsLoop(item)) {
      for (const uint32_t entry : dispatched_[outline_.LoopOf(item)]) Arrive(item, entry);
      return;
    }
    outline_.ForEachEdge(item, [&](uint32_t, uint32_t hop, bool is_back_edge) {
      if (!is_back_edge) Arrive(item, hop);
    });
  }

  void Arrive(uint32_t from, uint32_t to) {
    uint32_t& dominator = outline_.items[to].parent;
    dominator = outline_.dominators.CommonAncestor(dominator, from);
    if (--waiting_[to] != 0) return;
    // The scan finds the rest, except for a header, in whose place it looks at the loop.
    const uint32_t block = outline_.IsLoop(to) ? outline_.forest.loops[outline_.LoopOf(to)].header : to;
    if (block <= scanned_ || outline_.ItemStartingAt(block) != to) ready_.push_back(to);
  }

  Outline& outline_;
  std::span<uint32_t> waiting_;
  Buckets<uint32_t, uint32_t> dispatched_;
  Vector<uint32_t> ready_;
  uint32_t scanned_ = 0;
  uint32_t visited_ = 0;
};

bool CanHeadSelection(const Outline& outline, uint32_t block) {
  bool has_back_edge = false;
  outline.ForEachEdge(block, [&](uint32_t, uint32_t, bool is_back_edge) { has_back_edge |= is_back_edge; });
  const uint32_t least_edges = outline.IsSwitch(block) ? 1 : 2;
  return !has_back_edge && !outline.forest.IsHeader(block) && outline.LiveEdgeCount(block) >= least_edges;
}

bool IsIrreducible(const Outline& outline, uint32_t item) {
  return outline.IsLoop(item) && outline.forest.loops[outline.LoopOf(item)].irreducible;
}

// Returns whether any declared merge is plausible.
bool NoteDeclaredMerges(Outline& outline) {
  const LoopForest& forest = outline.forest;
  bool found = false;
  for (uint32_t block = 0; block < outline.declarations.size(); ++block) {
    const Declaration& declared = outline.declarations[block];
    if (declared.merge == kNone || !forest.Reaches(block) || outline.items[block].dead) continue;
    if (!forest.Reaches(declared.merge)) continue;
    if (declared.is_loop() ? !forest.IsHeader(block) : !CanHeadSelection(outline, block)) continue;
    const uint32_t header = outline.ItemStartingAt(block);
    const uint32_t merge = outline.ItemStartingAt(declared.merge);
    if (header == merge || IsIrreducible(outline, header) || IsIrreducible(outline, merge)) continue;
    if (!outline.dominators.IsAncestor(header, merge)) continue;
    if (!forest.Holds(outline.items[merge].loop, outline.items[header].loop)) continue;
    outline.items[header].merge = merge;
    found = true;
  }
  return found;
}

void AddMergeEdges(Outline& outline) {
  const std::span items = outline.items;
  for (const uint32_t item : outline.order) {
    if (!items[item].dispatched) items[item].parent = kNone;
  }
  for (const uint32_t item : outline.order) {
    outline.dominators.Attach(item, items[item].parent);
    const auto arrive = [&](uint32_t to) {
      items[to].parent = outline.dominators.CommonAncestor(items[to].parent, item);
    };
    if (items[item].merge != kNone) arrive(items[item].merge);
    if (outline.IsLoop(item)) continue;
    outline.ForEachEdge(item, [&](uint32_t, uint32_t hop, bool is_back_edge) {
      if (!is_back_edge) arrive(hop);
    });
  }
  for (const uint32_t item : outline.order) {
    if (items[item].merge == kNone) continue;
    items[item].contested = items[items[item].merge].parent != item;
    if (items[item].contested) {
      items[item].merge = kNone;
    } else {
      items[items[item].merge].is_merge = true;
    }
  }
}

}  // namespace

void PlaceUnderDominators(Outline& outline, Arena& arena) {
  outline.order = arena.Array<uint32_t>(outline.items.size());
  outline.dominators = UntypedTree(arena, outline.items.size());
  {
    const Arena::Scope scratch(arena);
    TopologicalSort(outline, arena).Run();
  }
  if (NoteDeclaredMerges(outline)) AddMergeEdges(outline);
  for (Item& item : outline.items) {
    if (item.entries == 1 && !item.dispatched && !item.is_merge && !item.dead) item.role = Role::kArm;
  }
}

}  // namespace spvs
