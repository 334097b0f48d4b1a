#include "plan/plan_text.h"

#include "base/message.h"

namespace spvs {
namespace {

std::string NameOf(const RegionGraph& regions, RegionId region) {
  return regions.IsLoop(region) ? Concat("L", regions.AsLoop(region).value) : Concat(region.value);
}

// Returns nothing for a number that is kNone.
std::string Field(const char* name, uint32_t number) { return number == kNone ? "" : Concat(name, number); }

}  // namespace

std::string ToString(const FlowGraph& graph, const Hints& hints) {
  std::string text;
  for (const BlockId block : graph.blocks()) {
    if (graph[block].merge == kNone) continue;
    const Hint& hint = hints[block];
    const char* verdict = hint.heads_loop()        ? "a right loop"
                          : hint.heads_selection() ? "a right selection"
                                                   : "wrong";
    text += Concat(block.value, ": merge ", graph[block].merge, " is ", verdict, "\n");
  }
  for (const Pin& pin : hints.pins()) {
    text += Concat(pin.kind == Pin::Kind::kPredecessors ? "what leads to " : "", pin.block.value,
                   " stays in the loop at ", graph.cycles().loops[pin.cycle].header.value, "\n");
  }
  return text;
}

std::string ToString(const LoopNest& nest) {
  std::vector<std::string> blocks(nest.loops.size());
  for (const BlockId block : nest.loop_of.ids()) {
    if (nest.loop_of[block].valid()) blocks[nest.loop_of[block].value] += Concat(" ", block.value);
  }
  std::string text;
  for (const LoopId id : nest.loops.ids()) {
    const Loop& loop = nest.loops[id];
    text += Concat("L", id.value, ": header ", loop.header.value, Field(", in L", loop.parent.value),
                   loop.declared ? ", declared" : "", loop.irreducible ? ", dispatches" : "", ", blocks",
                   blocks[id.value], "\n");
  }
  return text;
}

std::string ToString(const RegionGraph& regions, const RegionTree& tree) {
  constexpr const char* kRoles[] = {"arm of", "join under", "continue target of", "after"};
  std::string text;
  for (const RegionId region : regions.order().subspan(1)) {
    const Place& place = tree.places[region];
    text += Concat(NameOf(regions, region), ": ", kRoles[static_cast<int>(place.role)], " ",
                   NameOf(regions, place.parent), "\n");
  }
  return text;
}

std::string ToString(const Outline& outline) {
  std::string text;
  for (const RegionId region : outline.layout.region_at.values()) {
    if (!region.valid()) continue;
    const Extent& extent = outline.layout.extents[region];
    text += Concat(NameOf(outline.regions, region), ": at ", extent.begin.value, ", inside up to ",
                   extent.inner_end.value, ", subtree up to ", extent.end.value, "\n");
  }
  return text;
}

std::string ToString(const Plan& plan) {
  constexpr const char* kKinds[] = {"block", "jump", "guard", "unreachable"};
  std::string text;
  for (size_t index = 0; index < plan.nodes.size(); ++index) {
    const PlanNode& node = plan.nodes[index];
    text += Concat("n", index, ": ", kKinds[static_cast<int>(node.kind)], Field(" ", node.block));
    if (node.kind == NodeKind::kTest) text += Concat(" from ", node.low, Field(" to ", node.high));
    text += Field(", merge n", node.merge) + Field(", continue n", node.continue_target);
    for (uint32_t rank = 0; rank < node.edge_count; ++rank) {
      const PlanEdge& edge = plan.edges[node.first_edge + rank];
      text += Concat(rank == 0 ? " -> n" : ", n", edge.target, Field(" with ", edge.selector));
    }
    text += "\n";
  }
  return text;
}

}  // namespace spvs
