// Turns a graph into items: finds the loops, and redirects each edge to the outermost loop that it enters.

#include <algorithm>
#include <utility>

#include "plan/outline.h"

namespace spvs {
namespace {

// Of a nest that is too deep, the outermost and the innermost loops stay. The innermost are the hot ones.
constexpr uint32_t kKeptLoopLevels = 8;

// A declaration may name a block that nothing reaches. Edges of our own keep that block in its place: from
// the header, and for a continue target back to the header.
struct DeadLinks {
  uint32_t first = kNone;
  uint32_t second = kNone;
  bool dead = false;
};

// Successors are sorted, so that an irreducible loop's header tends to be its first block in the input.
Digraph CleanGraph(const Graph& input, std::span<const DeadLinks> links, Arena& arena) {
  size_t capacity = 2 * links.size();
  for (const GraphBlock& block : input.blocks) capacity += block.successor_count;
  auto* const offsets = arena.Allocate<uint32_t>(input.blocks.size() + 1);
  auto* const targets = arena.Allocate<uint32_t>(capacity);
  uint32_t* end = targets;
  for (uint32_t index = 0; index < input.blocks.size(); ++index) {
    const GraphBlock& block = input.blocks[index];
    uint32_t* const begin = end;
    offsets[index] = begin - targets;
    const DeadLinks extra = links.empty() ? DeadLinks{} : links[index];
    if (!extra.dead) {
      for (uint32_t i = 0; i < block.successor_count; ++i)
        *end++ = input.successors[block.first_successor + i];
    }
    if (extra.first != kNone) *end++ = extra.first;
    if (extra.second != kNone) *end++ = extra.second;
    if (end - begin == 2) {
      const uint32_t first = begin[0], second = begin[1];
      begin[0] = std::min(first, second);
      begin[1] = std::max(first, second);
      end -= first == second;
    } else if (end - begin > 2) {
      std::sort(begin, end);
      end = std::unique(begin, end);
    }
  }
  offsets[input.blocks.size()] = end - targets;
  return {{offsets, input.blocks.size() + 1}, {targets, end}};
}

// Empty if no declaration names a dead block.
std::span<DeadLinks> LinkDeadBlocks(const Outline& outline, Arena& arena) {
  std::span<DeadLinks> links;
  const auto claim = [&](uint32_t block) {
    if (block == kNone || outline.forest.Reaches(block)) return false;
    if (links.empty()) links = arena.Array<DeadLinks>(outline.graph.size());
    return !std::exchange(links[block].dead, true);
  };
  for (uint32_t block = 0; block < outline.declarations.size(); ++block) {
    if (!outline.forest.Reaches(block)) continue;
    const auto [merge, continue_target, inferred] = outline.declarations[block];
    if (claim(merge)) links[block].first = merge;
    const bool branches = !outline.graph.successors(block).empty();
    if (branches && !outline.forest.IsHeader(block) && claim(continue_target)) {
      links[block].second = continue_target;
      links[continue_target].first = block;
    }
  }
  return links;
}

void DissolveDeepLoops(LoopForest& forest, Arena& arena) {
  const std::span height = arena.Array<uint32_t>(forest.loops.size(), 1);
  const std::span marked = arena.Array<bool>(forest.loops.size());
  for (uint32_t index = 0; index < forest.loops.size(); ++index) {
    const Loop& loop = forest.loops[index];
    marked[index] = loop.depth > kKeptLoopLevels && height[index] > kKeptLoopLevels;
    if (loop.parent != kNone) height[loop.parent] = std::max(height[loop.parent], height[index] + 1);
  }
  forest.Dissolve(marked, arena);
}

// Later passes climb the forest for each edge. A deep loop that has to dispatch anyway is better dissolved.
bool IsTooDeep(const Loop& loop, Flattening flattening) {
  if (loop.irreducible) return loop.depth > 2 * kKeptLoopLevels;
  return loop.depth > (flattening == Flattening::kNothing ? kMaxNestingDepth : kMaxFlattenedLoopHeight);
}

uint32_t Hop(Outline& outline, uint32_t from, uint32_t to) {
  const LoopForest& forest = outline.forest;
  if (forest.IsBackEdge(from, to)) {
    LoopShape& shape = outline.shapes[forest.loop_of[to]];
    ++shape.back_edges;
    shape.latch = from;
    outline.items[to].dispatched = true;
    return outline.ItemOf(forest.loop_of[to]);
  }
  uint32_t hop = to;
  for (uint32_t left = forest.loop_of[from], entered = forest.loop_of[to]; left != entered;) {
    if (forest.DepthOf(left) > forest.DepthOf(entered)) {
      left = forest.loops[left].parent;
    } else {
      outline.items[hop].dispatched = true;
      hop = outline.ItemOf(entered);
      entered = forest.loops[entered].parent;
    }
  }
  ++outline.items[hop].entries;
  return hop;
}

void CreateItems(Outline& outline, std::span<const DeadLinks> links, Arena& arena) {
  const Digraph& graph = outline.graph;
  const LoopForest& forest = outline.forest;
  outline.items = arena.Array<Item>(graph.size() + forest.loops.size());
  outline.shapes = arena.Array<LoopShape>(forest.loops.size());
  outline.hops = arena.Array<uint32_t>(graph.targets.size());
  for (uint32_t block = 0; block < graph.size(); ++block) {
    if (!forest.Reaches(block)) continue;
    const uint32_t loop = outline.items[block].loop = forest.loop_of[block];
    outline.items[block].dead = !links.empty() && links[block].dead;
    if (loop != kNone && outline.input.blocks[block].convergent) outline.shapes[loop].convergent = true;
    for (uint32_t edge = graph.offsets[block]; edge < graph.offsets[block + 1]; ++edge) {
      outline.hops[edge] = Hop(outline, block, graph.targets[edge]);
    }
  }
  for (uint32_t loop = 0; loop < forest.loops.size(); ++loop) {
    const uint32_t parent = outline.items[outline.ItemOf(loop)].loop = forest.loops[loop].parent;
    if (parent != kNone && outline.shapes[loop].convergent) outline.shapes[parent].convergent = true;
  }
}

}  // namespace

bool FindItems(Outline& outline, Arena& arena) {
  outline.graph = CleanGraph(outline.input, {}, arena);
  outline.forest = FindLoops(outline.graph, arena);
  std::span<DeadLinks> links;
  if (outline.flattening == Flattening::kNothing) links = LinkDeadBlocks(outline, arena);
  if (!links.empty()) {
    outline.graph = CleanGraph(outline.input, links, arena);
    outline.forest = FindLoops(outline.graph, arena);
  }

  outline.irreducible_loops = std::ranges::count_if(outline.forest.loops, &Loop::irreducible);
  if (outline.flattening == Flattening::kLoops) DissolveDeepLoops(outline.forest, arena);
  if (std::ranges::any_of(outline.forest.loops,
                          [&](const Loop& loop) { return IsTooDeep(loop, outline.flattening); })) {
    return false;
  }
  CreateItems(outline, links, arena);
  return true;
}

}  // namespace spvs
