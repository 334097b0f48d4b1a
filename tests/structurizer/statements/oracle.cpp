#include "structurizer/statements/oracle.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace spvs::test {
namespace {

using Kind = StatementKind;
using Mask = uint32_t;

// These are as in support/lanes.cpp, whose traces ours are compared with.
constexpr uint32_t kLanes = 16;
constexpr uint32_t kMaxSteps = 60;

void Require(bool holds, const char* rule) {
  if (!holds) throw std::runtime_error(rule);
}

bool IsIf(Kind kind) { return kind == Kind::kIf || kind == Kind::kIfSelector; }
bool Opens(Kind kind) {
  return IsIf(kind) || kind == Kind::kSwitch || kind == Kind::kCase || kind == Kind::kLoop;
}

View<uint32_t> LabelsOf(const StatementList& list, const Statement& arm) {
  Require(arm.label_count != 0 && arm.first_label + arm.label_count <= list.labels.size(),
          "a case has labels");
  return {list.labels.data() + arm.first_label, arm.label_count};
}

std::vector<uint32_t> OneForEachReachableBlock(const Flow& flow) {
  std::vector<uint32_t> reached(flow.size());
  for (std::vector<uint32_t> work = {0}; !work.empty();) {
    const uint32_t block = work.back();
    work.pop_back();
    if (std::exchange(reached[block], 1) == 0) work.append_range(flow[block].targets);
  }
  return reached;
}

class StatementModel {
 public:
  StatementModel(const Flow& flow, const StatementList& list, uint32_t seed)
      : flow_(flow), list_(list), partners_(list.statements.size()), traces_(kLanes) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) lanes_.push_back({Dice(seed * kLanes + lane)});
    std::vector<size_t> open;
    for (size_t at = 0; at < partners_.size(); ++at) {
      const Kind kind = list.statements[at].kind;
      if (kind == Kind::kElse || kind == Kind::kEnd) {
        partners_[open.back()] = at;
        open.pop_back();
      }
      if (kind == Kind::kElse || Opens(kind)) open.push_back(at);
    }
  }

  LaneTraces Run() {
    Mask nowhere = 0;
    Require(Follow(0, partners_.size(), (1u << kLanes) - 1, nowhere, nowhere) == 0 && nowhere == 0,
            "control never runs past the last statement");
    return traces_;
  }

 private:
  struct Lane {
    Dice dice;
    uint32_t last_block = kNone, way = kNone, next_block = 0, selector = kNone;
  };

  template <typename Predicate>
  Mask Those(Mask lanes, Predicate&& holds) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      if ((lanes >> lane & 1) != 0 && !holds(lanes_[lane], traces_[lane])) lanes &= ~(1u << lane);
    }
    return lanes;
  }

  Mask Entering(const Statement& statement, Mask lanes) {
    return Those(lanes, [&](const Lane& lane, const auto&) {
      if (statement.kind == Kind::kIfSelector) {
        Require(lane.selector != kNone, "the selector is set before it is tested");
        return statement.low <= lane.selector && lane.selector <= statement.high;
      }
      Require(lane.last_block == statement.block, "a branch asks about the block that ran last");
      return statement.kind == Kind::kIf ? lane.way == statement.successor
                                         : std::ranges::contains(LabelsOf(list_, statement), lane.way);
    });
  }

  Mask RunBlock(uint32_t block, Mask lanes) {
    lanes = Those(lanes, [](const Lane&, const auto& trace) { return trace.size() < kMaxSteps; });
    const std::vector<uint32_t>& targets = flow_[block].targets;
    return Those(lanes, [&](Lane& lane, auto& trace) {
      Require(lane.next_block == block, "a lane runs the block that the graph leads it to");
      trace.emplace_back(block, lanes);
      if (targets.empty()) return false;
      lane.last_block = block;
      lane.way = lane.dice.Below(targets.size());
      lane.next_block = targets[lane.way];
      return true;
    });
  }

  // Returns the lanes that get to `end`.
  Mask Follow(size_t at, size_t end, Mask lanes, Mask& breaking, Mask& continuing) {
    for (; at < end && lanes != 0; ++at) {
      const Statement& statement = list_.statements[at];
      size_t last = Opens(statement.kind) ? partners_[at] : at;
      Mask leaving = 0;
      switch (statement.kind) {
        case Kind::kBlock:
          lanes = RunBlock(statement.block, lanes);
          break;
        case Kind::kIf:
        case Kind::kIfSelector: {
          const Mask entering = Entering(statement, lanes);
          lanes &= ~entering;
          leaving = Follow(at + 1, last, entering, breaking, continuing);
          if (list_.statements[last].kind == Kind::kElse) {
            lanes = Follow(last + 1, partners_[last], lanes, breaking, continuing);
            last = partners_[last];
          }
          lanes |= leaving;
          break;
        }
        case Kind::kSwitch:
          for (size_t arm = at + 1; arm < last; arm = partners_[arm] + 1) {
            const Mask entering = Entering(list_.statements[arm], lanes);
            lanes &= ~entering;
            Follow(arm + 1, partners_[arm], entering, leaving, continuing);
          }
          lanes = leaving;
          break;
        case Kind::kLoop:
          while (lanes != 0) {
            Mask repeating = 0;
            lanes = Follow(at + 1, last, lanes, leaving, repeating);
            lanes |= repeating;
          }
          lanes = leaving;
          break;
        case Kind::kBreak:
          breaking |= std::exchange(lanes, 0);
          break;
        case Kind::kContinue:
          continuing |= std::exchange(lanes, 0);
          break;
        default:
          Those(lanes, [&](Lane& lane, const auto&) {
            lane.selector = statement.selector;
            return true;
          });
      }
      at = last;
    }
    return lanes;
  }

  const Flow& flow_;
  const StatementList& list_;
  std::vector<size_t>
      partners_;  // For each statement that opens something, the kElse or kEnd that closes it.
  std::vector<Lane> lanes_;
  LaneTraces traces_;
};

class RoleWalker {
 public:
  RoleWalker(const Flow& flow, const Plan& plan) : flow_(flow), plan_(plan), visits_(plan.nodes.size()) {}

  void Run() {
    Walk(0, {});
    Require(std::ranges::count(visits_, 1) == std::ssize(visits_), "the roles lead to each node once");
  }

 private:
  // Where each kind of edge has to lead from here.
  struct Targets {
    uint32_t merge = kNone, switch_merge = kNone, loop_merge = kNone, continue_target = kNone, header = kNone;
    std::vector<uint32_t> cases;
  };

  void Walk(uint32_t index, const Targets& outside) {
    Require(++visits_[index] == 1, "the roles lead to no node twice");
    const PlanNode& node = plan_.nodes[index];
    const View<PlanEdge> edges(plan_.edges.data() + node.first_edge, node.edge_count);
    const bool is_block = node.kind == NodeKind::kBlock;
    Targets inside = outside;
    if (node.continue_target != kNone) {
      inside = {.loop_merge = node.merge, .continue_target = node.continue_target, .header = index};
      if (node.continue_target != index) Walk(node.continue_target, inside);
    } else if (node.merge != kNone) {
      inside.merge = node.merge;
      inside.cases.clear();
      if (is_block && (flow_[node.block].is_switch || edges.size() > 2)) {
        inside.switch_merge = node.merge;
        inside.merge = inside.loop_merge = kNone;
        for (const PlanEdge& edge : edges) inside.cases.push_back(edge.target);
      }
    }
    for (uint32_t rank = 0; rank < edges.size(); ++rank) {
      const EdgeRole& role = plan_.roles[node.first_edge + rank];
      Require(role.successor == (is_block ? FirstIndex(node.block, edges[rank].destination) : kNone),
              "an edge names the first successor that it stands for");
      if (role.kind == EdgeKind::kNext) {
        Walk(edges[rank].target, inside);
      } else {
        Require(Leads(role.kind, edges[rank].target, inside), "an edge leads where its kind says");
      }
    }
    if (node.merge != kNone) Walk(node.merge, outside);
  }

  uint32_t FirstIndex(uint32_t block, uint32_t successor) const {
    return std::ranges::find(flow_[block].targets, successor) - flow_[block].targets.begin();
  }

  static bool Leads(EdgeKind kind, uint32_t target, const Targets& targets) {
    switch (kind) {
      case EdgeKind::kToMerge:
        return target == targets.merge;
      case EdgeKind::kBreakSwitch:
        return target == targets.switch_merge;
      case EdgeKind::kBreakLoop:
        return target == targets.loop_merge;
      case EdgeKind::kContinue:
        return target == targets.continue_target && target != targets.header;
      case EdgeKind::kBackEdge:
        return target == targets.header;
      default:
        return target != targets.switch_merge && std::ranges::contains(targets.cases, target);
    }
  }

  const Flow& flow_;
  const Plan& plan_;
  std::vector<uint32_t> visits_;
};

}  // namespace

void CheckForm(const Flow& flow, const StatementList& list) {
  struct Open {
    Kind kind;
    uint32_t block;
    std::vector<uint32_t> labels;
  };
  std::vector<Open> open;
  std::vector<uint32_t> appearances(flow.size());
  bool has_left = false, uses_selector = false;
  for (const Statement& statement : list.statements) {
    const Kind kind = statement.kind;
    const auto is_inside = [&](Kind around) { return std::ranges::contains(open, around, &Open::kind); };
    const bool in_switch = !open.empty() && open.back().kind == Kind::kSwitch;
    Require(kind == Kind::kEnd || in_switch == (kind == Kind::kCase),
            "cases, and only they, lie in a switch");
    Require(!has_left || kind == Kind::kEnd || kind == Kind::kElse, "nothing follows a jump");
    if (kind == Kind::kBlock) ++appearances[statement.block];
    if (kind == Kind::kIf)
      Require(flow[statement.block].targets.size() == 2 && statement.successor < 2, "an if has two ways");
    if (kind == Kind::kCase) open.back().labels.append_range(LabelsOf(list, statement));
    if (kind == Kind::kBreak)
      Require(is_inside(Kind::kLoop) || is_inside(Kind::kCase), "a break has a place");
    if (kind == Kind::kContinue) Require(is_inside(Kind::kLoop), "a continue has a loop");
    if (kind == Kind::kElse)
      Require(!open.empty() && IsIf(std::exchange(open.back().kind, kind)), "one else");
    if (kind == Kind::kEnd) {
      Require(!open.empty(), "an end has something to close");
      Require(open.back().kind != Kind::kCase || has_left, "no case falls through");
      if (in_switch) {
        std::vector<uint32_t> all(flow[open.back().block].targets.size());
        std::ranges::iota(all, 0);
        Require(std::ranges::is_permutation(open.back().labels, all), "a switch names each successor once");
      }
      open.pop_back();
    }
    if (Opens(kind)) open.push_back({kind, statement.block});
    uses_selector |= kind == Kind::kSetSelector || kind == Kind::kIfSelector;
    has_left = kind == Kind::kBreak || kind == Kind::kContinue ||
               (kind == Kind::kBlock && flow[statement.block].targets.empty());
  }
  Require(open.empty(), "everything is closed");
  Require(uses_selector == list.uses_selector, "the list says whether it uses the selector");
  Require(appearances == OneForEachReachableBlock(flow), "each reachable block appears once");
}

LaneTraces RunLanes(const Flow& flow, const StatementList& list, uint32_t seed) {
  return StatementModel(flow, list, seed).Run();
}

void CheckRoles(const Flow& flow, const Plan& plan) {
  Require(plan.roles.size() == plan.edges.size(), "each edge has a role");
  RoleWalker(flow, plan).Run();
}

}  // namespace spvs::test
