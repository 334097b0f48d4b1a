#include "support/lanes.h"

#include <algorithm>
#include <map>

namespace spvs::test {
namespace {

constexpr uint32_t kLanes = 16;
constexpr uint32_t kMaxSteps = 60;

using Mask = uint32_t;

class LaneModel {
 public:
  LaneModel(const Flow& flow, const Plan& plan, uint32_t traced_blocks, uint32_t seed)
      : flow_(flow), plan_(plan), traced_blocks_(traced_blocks), selectors_(kLanes), traces_(kLanes) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) dice_.emplace_back(seed * kLanes + lane);
  }

  LaneTraces Run() {
    Follow(0, (1u << kLanes) - 1);
    return traces_;
  }

 private:
  // Runs on from `node` until the lanes have all returned, or wait at the end of some open construct.
  void Follow(uint32_t node, Mask lanes) {
    while (lanes != 0) {
      if (const auto waiting = waiting_.find(node); waiting != waiting_.end()) {
        waiting->second |= lanes;
        return;
      }
      const PlanNode& header = plan_.nodes[node];
      if (header.merge == kNone) return Branch(node, lanes);
      waiting_[header.merge] = 0;
      header.continue_target == kNone ? Branch(node, lanes) : Iterate(node, lanes);
      node = header.merge;
      lanes = Release(node);
    }
  }

  void Iterate(uint32_t header, Mask lanes) {
    const uint32_t continue_target = plan_.nodes[header].continue_target;
    while (lanes != 0) {
      waiting_[header] = waiting_[continue_target] = 0;
      Branch(header, lanes);
      if (continue_target != header) Follow(continue_target, Release(continue_target));
      lanes = Release(header);
    }
  }

  Mask Release(uint32_t node) { return waiting_.extract(node).mapped(); }

  // Lanes that fall through to a case wait there for the others, as the extension allows.
  void Branch(uint32_t index, Mask lanes) {
    const PlanNode& node = plan_.nodes[index];
    if (IsTraced(node)) lanes = Trace(node.block, lanes);
    std::vector<uint32_t> arms;
    for (uint32_t rank = 0; rank < node.edge_count; ++rank) {
      const uint32_t target = plan_.edges[node.first_edge + rank].target;
      if (waiting_.emplace(target, 0).second) arms.push_back(target);
    }
    for (uint32_t lane = 0; lane < kLanes && node.edge_count != 0; ++lane) {
      if ((lanes >> lane & 1) == 0) continue;
      const PlanEdge& edge = Choose(node, lane);
      if (edge.selector != kNone) selectors_[lane] = edge.selector;
      waiting_[edge.target] |= 1u << lane;
    }
    std::ranges::sort(arms);
    for (const uint32_t arm : arms) Follow(arm, Release(arm));
  }

  bool IsTraced(const PlanNode& node) const {
    return node.kind == NodeKind::kBlock && node.block < traced_blocks_;
  }

  // Returns the lanes that have steps left.
  Mask Trace(uint32_t block, Mask lanes) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if (traces_[lane].size() == kMaxSteps) lanes &= ~(1u << lane);
    }
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if ((lanes >> lane & 1) != 0) traces_[lane].emplace_back(block, lanes);
    }
    return lanes;
  }

  const PlanEdge& Choose(const PlanNode& node, uint32_t lane) {
    const PlanEdge* const edges = &plan_.edges[node.first_edge];
    if (node.kind == NodeKind::kTest)
      return edges[selectors_[lane] < node.low || selectors_[lane] > node.high];
    if (node.kind != NodeKind::kBlock) return edges[0];
    const std::vector<uint32_t>& targets = flow_[node.block].targets;
    const uint32_t destination = IsTraced(node) ? dice_[lane].Pick(targets) : targets[0];
    return *std::ranges::find(edges, edges + node.edge_count, destination, &PlanEdge::destination);
  }

  const Flow& flow_;
  const Plan& plan_;
  uint32_t traced_blocks_;
  std::vector<Dice> dice_;
  std::vector<uint32_t> selectors_;
  std::map<uint32_t, Mask> waiting_;
  LaneTraces traces_;
};

}  // namespace

LaneTraces RunLanes(const Flow& flow, uint32_t seed) {
  std::vector<PlanNode> nodes;
  std::vector<PlanEdge> edges;
  for (const FlowBlock& block : flow) {
    nodes.push_back({.block = static_cast<uint32_t>(nodes.size()),
                     .first_edge = static_cast<uint32_t>(edges.size()),
                     .edge_count = static_cast<uint32_t>(block.targets.size()),
                     .merge = block.merge.value_or(kNone),
                     .continue_target = block.continue_target.value_or(kNone)});
    for (const uint32_t target : block.targets) edges.push_back({target, target});
  }
  return RunLanes(flow, {nodes, edges}, flow.size(), seed);
}

LaneTraces RunLanes(const Flow& flow, const Plan& plan, uint32_t traced_blocks, uint32_t seed) {
  return LaneModel(flow, plan, traced_blocks, seed).Run();
}

}  // namespace spvs::test
