// A workgroup runs in lockstep. Each statement takes the lanes that reach it and returns those that go on.
#include "probe/program/evaluate.h"

#include <bit>
#include <utility>

#include "base/assert.h"
#include "probe/lanes.h"
#include "probe/program/program.h"

namespace spvs::tools::probe::program {
namespace {

using Value = std::array<uint32_t, kWorkgroupSize>;

Value Filled(uint32_t word) {
  Value value;
  value.fill(word);
  return value;
}

void Assign(Value& to, const Value& from, Lanes lanes) {
  ForEachLane(lanes, [&](uint32_t lane) { to[lane] = from[lane]; });
}

Lanes Where(const Value& value, uint32_t word, Lanes lanes) {
  Lanes found = 0;
  ForEachLane(lanes, [&](uint32_t lane) { found |= Lanes{value[lane] == word} << lane; });
  return found;
}

struct Workgroup {
  const Node& program;
  Ballots ballots;
  uint32_t size;
  uint32_t uniform;
  Value cells{};
  Lanes discarded = 0;
};

// One call of one function.
class Frame {
 public:
  Frame(Workgroup& group, const Value& input) : group_(group), input_(input) {}

  Value Call(uint32_t function, Lanes lanes) && {
    const Lanes at_end = Run(group_.program[function], lanes);
    Assign(result_, variables_[0], at_end);
    return result_;
  }

 private:
  Value Compute(const Node& node, Lanes lanes) const {
    const auto each_lane = [&](const auto& compute) {
      Value value{};
      ForEachLane(lanes, [&](uint32_t lane) { value[lane] = compute(lane); });
      return value;
    };
    using enum Kind;
    // clang-format off
    switch (node.kind) {
      case kConstant: return Filled(node.numbers[0]);
      case kTrue: return Filled(1);
      case kFalse: return Filled(0);
      case kInput: return input_;
      case kUniform: return Filled(group_.uniform);
      case kVariable: return variables_[node.numbers[0]];
      case kCounter: return counters_[node.numbers[0]];
      case kFlag: return flags_[node.numbers[0]];
      case kLoad: return group_.cells;
      default: break;
    }
    // clang-format on
    const Value a = Compute(node[0], lanes);
    if (node.kind == kNot) return each_lane([&](uint32_t lane) { return a[lane] ^ 1; });
    if (node.kind == kElement)
      return each_lane([&](uint32_t lane) { return array_[a[lane] % kElements][lane]; });
    if (node.kind == kBallot) {
      return Filled(group_.ballots == Ballots::kCounted ? std::popcount(Where(a, 1, lanes)) : 0);
    }
    const Value b = Compute(node[1], lanes);
    if (node.kind != kSelect)
      return each_lane([&](uint32_t lane) { return Apply(node.kind, a[lane], b[lane]); });
    const Value c = Compute(node[2], lanes);
    return each_lane([&](uint32_t lane) { return a[lane] ? b[lane] : c[lane]; });
  }

  Lanes Run(const Node& node, Lanes lanes) {
    if (lanes == 0) return 0;
    const bool has_operand = !node.children.empty() && node.kind != Kind::kBlock;
    const Value operand = has_operand ? Compute(node[0], lanes) : Value{};
    const uint32_t number = node.numbers[0];
    const auto assign = [&](Value& to, const Value& from) {
      Assign(to, from, lanes);
      return lanes;
    };
    const auto jump = [&](Lanes& to) {
      to |= lanes;
      return Lanes{0};
    };
    using enum Kind;
    // clang-format off
    switch (node.kind) {
      case kBlock:
        for (const Node& statement : node.children) lanes = Run(statement, lanes);
        return lanes;
      case kSet: return assign(variables_[number], operand);
      case kSetFlag: return assign(flags_[number], operand);
      case kSetElement: return SetElement(operand, Compute(node[1], lanes), lanes);
      case kSwap: return Swap(variables_[number], variables_[node.numbers[1]], lanes);
      case kStore: return assign(group_.cells, operand);
      case kStep: return assign(counters_[loop_.counter], operand);
      case kCall:
        assign(variables_[number], Frame(group_, operand).Call(node.numbers[1], lanes));
        return lanes & ~group_.discarded;
      case kExchange: return assign(variables_[number], Rotated(operand, node.numbers[1], lanes));
      case kIf: {
        const Lanes after_then = Run(node[1], Where(operand, 1, lanes));
        return after_then | Run(node[2], Where(operand, 0, lanes));
      }
      case kSwitch: return RunSwitch(node, operand, lanes);
      case kLoop: return RunLoop(node, assign(counters_[number], operand));
      case kScalarize: return Scalarize(node, operand, assign(variables_[number], operand));
      case kBreak: return jump(loop_.broken);
      case kContinue: return jump(loop_.continued);
      case kLeave: return jump(left_);
      case kReturn: assign(result_, operand); return 0;
      default: SPVS_ASSERT(IsBetween(node.kind, kKill, kDemote)); return jump(group_.discarded);
    }
    // clang-format on
  }

  Lanes SetElement(const Value& index, const Value& value, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) { array_[index[lane] % kElements][lane] = value[lane]; });
    return lanes;
  }

  static Lanes Swap(Value& a, Value& b, Lanes lanes) {
    ForEachLane(lanes, [&](uint32_t lane) { std::swap(a[lane], b[lane]); });
    return lanes;
  }

  Value Rotated(const Value& value, uint32_t distance, Lanes lanes) const {
    SPVS_ASSERT(lanes == FirstLanes(group_.size));
    Value rotated{};
    ForEachLane(lanes, [&](uint32_t lane) { rotated[lane] = value[(lane + distance) % group_.size]; });
    return rotated;
  }

  Lanes RunSwitch(const Node& node, const Value& selector, Lanes lanes) {
    const auto cases = std::span(node.children).subspan(1);
    const auto matching = [&](const Node& each) {
      Lanes found = 0;
      for (const Node& literal : std::span(each.children).subspan(1)) {
        found |= Where(selector, literal.numbers[0], lanes);
      }
      return found;
    };
    Lanes unmatched = lanes;
    for (const Node& each : cases) unmatched &= ~matching(each);
    const Lanes outer = std::exchange(left_, 0);
    Lanes falling = 0;
    for (const Node& each : cases) {
      falling = Run(each[0], falling | matching(each) | (each.numbers[0] ? std::exchange(unmatched, 0) : 0));
    }
    return falling | unmatched | std::exchange(left_, outer);
  }

  Lanes RunLoop(const Node& node, Lanes lanes) {
    const Loop outer = std::exchange(loop_, {.counter = node.numbers[0]});
    while (lanes != 0) {
      lanes = Run(node[kBody], lanes);
      lanes = Run(node[kContinuing], lanes | std::exchange(loop_.continued, 0));
      const Value again = Compute(node[kRepeat], lanes);
      loop_.broken |= Where(again, 0, lanes);
      lanes = Where(again, 1, lanes);
    }
    return std::exchange(loop_, outer).broken;
  }

  Lanes Scalarize(const Node& node, const Value& value, Lanes lanes) {
    const Loop outer = std::exchange(loop_, {});
    Lanes done = 0;
    while (lanes != 0) {
      const Lanes alike = Where(value, value[std::countr_zero(lanes)], lanes);
      done |= Run(node[1], alike);
      lanes &= ~alike;
    }
    return done | std::exchange(loop_, outer).broken;
  }

  struct Loop {
    uint32_t counter = 0;
    Lanes broken = 0;
    Lanes continued = 0;
  };

  Workgroup& group_;
  const Value input_;
  std::array<Value, kVariables> variables_{};
  std::array<Value, kFlags> flags_{};
  std::array<Value, kCounters> counters_{};
  std::array<Value, kElements> array_{};
  Value result_{};
  Loop loop_;       // The innermost one.
  Lanes left_ = 0;  // The innermost switch.
};

}  // namespace

std::vector<uint32_t> Evaluate(const Probe& probe, std::span<const uint32_t> inputs, Ballots ballots) {
  const uint32_t size = probe.workgroup_size();
  SPVS_ASSERT(inputs.size() % size == 0);
  std::vector<uint32_t> results;
  for (uint32_t index = 0; results.size() < inputs.size(); ++index) {
    Workgroup group{*probe.program, ballots, size, probe.stage == Stage::kCompute ? index : inputs[0]};
    std::ranges::copy(inputs.subspan(results.size(), size), group.cells.begin());
    Value result = Frame(group, group.cells).Call(0, FirstLanes(size));
    Assign(result, Filled(0), group.discarded);
    results.insert(results.end(), result.begin(), result.begin() + size);
  }
  return results;
}

}  // namespace spvs::tools::probe::program
