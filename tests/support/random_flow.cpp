#include <algorithm>

#include "support/random_shader.h"

namespace spvs::test {

namespace {

class StructuredGenerator {
 public:
  explicit StructuredGenerator(Dice& dice) : dice_(dice) {}

  Flow Generate(uint32_t size) {
    Begin(NewBlock());
    Statements(size, {});
    return InOrderOfBeginning();
  }

 private:
  // The blocks that a statement may break or continue to.
  struct Exits {
    std::vector<uint32_t> of_loop;
    std::optional<uint32_t> of_switch;
    bool may_return = true;
  };

  uint32_t NewBlock() {
    flow_.emplace_back();
    return flow_.size() - 1;
  }
  void Begin(uint32_t block) { order_.push_back(block); }
  FlowBlock& Current() { return flow_[order_.back()]; }

  void GoTo(uint32_t block) {
    Current().targets = {block};
    Begin(block);
  }

  std::optional<uint32_t> PickExit(const Exits& exits) {
    std::vector<uint32_t> all = exits.of_loop;
    if (exits.of_switch) all.push_back(*exits.of_switch);
    return all.empty() ? std::nullopt : std::optional(dice_.Pick(all));
  }

  void Statements(uint32_t budget, const Exits& exits) {
    while (budget > 0) {
      const uint32_t inner = dice_.Below(budget);
      budget -= inner + 1;
      const uint32_t kind = dice_.Below(8);
      if (kind < 3) {
        If(inner, exits);
      } else if (kind < 5) {
        Loop(inner, exits);
      } else if (kind < 6) {
        Switch(inner, exits);
      } else {
        const uint32_t next = NewBlock();
        Current().targets = {next};
        if (const auto exit = PickExit(exits)) Current().targets.push_back(*exit);
        Begin(next);
      }
    }
  }

  void Arm(uint32_t first, uint32_t budget, const Exits& exits, uint32_t next) {
    Begin(first);
    Statements(budget, exits);
    if (exits.may_return && dice_.OneIn(8)) return;
    Current().targets = {dice_.OneIn(4) ? PickExit(exits).value_or(next) : next};
  }

  void If(uint32_t budget, const Exits& exits) {
    const uint32_t merge = NewBlock(), yes = NewBlock(), no = dice_.OneIn(2) ? merge : NewBlock();
    Current() = {.targets = {yes, no}, .merge = merge};
    Arm(yes, budget / 2, exits, merge);
    if (no != merge) Arm(no, budget / 2, exits, merge);
    Begin(merge);
  }

  void Loop(uint32_t budget, const Exits& outer) {
    const uint32_t header = NewBlock(), merge = NewBlock();
    GoTo(header);
    if (budget == 0) {
      Current() = {.targets = {header, merge}, .merge = merge, .continue_target = header};
      return Begin(merge);
    }
    const uint32_t body = NewBlock(), next = NewBlock(), tail = dice_.OneIn(4) ? budget / 2 : 0;
    Current() = {.targets = {body}, .merge = merge, .continue_target = next};
    if (dice_.OneIn(2)) Current().targets.push_back(merge);
    Arm(body, budget - tail - 1, {.of_loop = {merge, next}, .may_return = outer.may_return}, next);
    Begin(next);
    Statements(tail, {.may_return = false});
    Current().targets = {header};
    if (dice_.OneIn(2)) Current().targets.push_back(merge);
    Begin(merge);
  }

  void Switch(uint32_t budget, Exits exits) {
    const uint32_t merge = NewBlock();
    std::vector<uint32_t> cases(1 + dice_.Below(3));
    std::ranges::generate(cases, [&] { return NewBlock(); });
    Current() = {.targets = cases, .is_switch = true, .merge = merge};
    if (dice_.OneIn(2)) Current().targets.insert(Current().targets.begin(), merge);
    exits.of_switch = merge;
    for (size_t index = 0; index < cases.size(); ++index) {
      const bool falls = index + 1 < cases.size() && dice_.OneIn(3);
      Arm(cases[index], budget / cases.size(), exits, falls ? cases[index + 1] : merge);
    }
    Begin(merge);
  }

  Flow InOrderOfBeginning() {
    std::vector<uint32_t> number(flow_.size());
    for (uint32_t index = 0; index < order_.size(); ++index) number[order_[index]] = index;
    Flow ordered;
    for (const uint32_t old : order_) {
      FlowBlock& block = ordered.emplace_back(flow_[old]);
      for (uint32_t& target : block.targets) target = number[target];
      if (block.merge) block.merge = number[*block.merge];
      if (block.continue_target) block.continue_target = number[*block.continue_target];
    }
    return ordered;
  }

  Dice& dice_;
  Flow flow_;
  std::vector<uint32_t> order_;
};

}  // namespace

Flow RandomJumps(Dice& dice, uint32_t size) {
  constexpr uint32_t kTargetCounts[] = {0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 4};
  const uint32_t odds_of_any_target = 2 + dice.Below(8);
  Flow flow(size);
  for (uint32_t block = 0; block + 1 < size; ++block) {
    flow[block].targets.resize(std::max(dice.Pick(kTargetCounts), block < 2 ? 2U : 0U));
    flow[block].is_switch = flow[block].targets.size() > 2;
    std::ranges::generate(flow[block].targets, [&] {
      return dice.OneIn(odds_of_any_target) ? 1 + dice.Below(size - 1)
                                            : std::min(block + 1 + dice.Below(4), size - 1);
    });
  }
  return flow;
}

Flow RandomStructuredFlow(Dice& dice, uint32_t size) { return StructuredGenerator(dice).Generate(size); }

// Each construct of such a flow is the range of blocks from its header to its merge.
bool LeavesLoopFromSwitch(const Flow& flow) {
  std::vector<bool> is_loop_merge(flow.size());
  for (const FlowBlock& block : flow) {
    if (block.continue_target) is_loop_merge[*block.merge] = true;
  }
  std::vector<uint32_t> switches_left(flow.size());
  for (uint32_t header = 0; header < flow.size(); ++header) {
    if (!flow[header].is_switch) continue;
    for (uint32_t block = header; block < *flow[header].merge; ++block) {
      for (const uint32_t target : flow[block].targets) {
        if (target <= *flow[header].merge) continue;
        if (is_loop_merge[target] || flow[header].targets.size() == 1 || ++switches_left[block] == 2)
          return true;
      }
    }
  }
  return false;
}

void CorruptMerge(Dice& dice, Flow& flow) {
  uint32_t victim = dice.Below(flow.size());
  for (int tries = 0; tries < 4 && !flow[victim].merge; ++tries) victim = dice.Below(flow.size());
  FlowBlock& block = flow[victim];
  const uint32_t near = std::min<uint32_t>(victim + dice.Below(6), flow.size() - 1);
  const uint32_t other = dice.OneIn(2) ? near : dice.Below(flow.size());
  if (block.merge && dice.OneIn(3)) {
    block.merge = block.continue_target = std::nullopt;
  } else if (block.merge && dice.OneIn(block.continue_target ? 2 : 6)) {
    block.continue_target = other;
  } else {
    block.merge = other;
  }
}

}  // namespace spvs::test
