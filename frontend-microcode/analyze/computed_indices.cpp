#include "analyze/computed_indices.h"

#include <cstdint>
#include <numeric>
#include <utility>
#include <variant>

namespace spvs::xenos {
namespace {

enum Fact : uint8_t { kIndexIsLost = 1, kAddressIsComputed = 2 };

bool MayOverwriteIndex(const Destination& destination) {
  return (destination.mask & kLaneX) != 0 && (destination.index == 0 || destination.relative);
}

bool MayOverwriteIndex(const Alu& alu) {
  return !alu.is_export &&
         (MayOverwriteIndex(alu.vector_destination) || MayOverwriteIndex(alu.scalar_destination));
}

bool MayOverwriteIndex(const FetchOperands& fetch) { return MayOverwriteIndex(fetch.destination); }

class IndexTracker {
 public:
  explicit IndexTracker(const Program& program)
      : program_(program),
        returned_(static_cast<uint32_t>(program.flow.size())),
        facts_(returned_ + 1),
        pending_(returned_),
        is_computed_(program.instructions.size()) {
    std::iota(pending_.rbegin(), pending_.rend(), 0U);
  }

  std::vector<bool> Run() && {
    while (!pending_.empty()) {
      const uint32_t index = pending_.back();
      pending_.pop_back();
      index == returned_ ? ReturnToEveryCall() : Visit(index);
    }
    return std::move(is_computed_);
  }

 private:
  void Pass(uint8_t facts, uint32_t to) {
    if ((facts & ~facts_[to]) == 0) return;
    facts_[to] |= facts;
    pending_.push_back(to);
  }

  void PassOn(uint8_t facts, uint32_t from) {
    if (from + 1 < returned_) Pass(facts, from + 1);
  }

  void ReturnToEveryCall() {
    for (uint32_t index = 0; index < returned_; ++index) {
      if (program_.flow[index].op == FlowOp::kCall) PassOn(facts_[returned_], index);
    }
  }

  void Visit(uint32_t index) {
    const Flow& flow = program_.flow[index];
    const uint8_t before = facts_[index];
    const bool is_certain = flow.condition.kind == Condition::kAlways;
    if (flow.op == FlowOp::kExec) {
      uint8_t after = before;
      for (uint32_t i = 0; i < flow.instruction_count; ++i) after = Apply(flow.first_instruction + i, after);
      if (!flow.ends) PassOn(after, index);
      if (!is_certain) PassOn(before, index);
      return;
    }
    if (flow.HasTarget() && flow.target < returned_) Pass(before, flow.target);
    if (flow.op == FlowOp::kReturn) Pass(before, returned_);
    if (flow.op != FlowOp::kJump || !is_certain) PassOn(before, index);
  }

  uint8_t Apply(uint32_t index, uint8_t facts) {
    const Instruction& instruction = program_.instructions[index];
    if (const auto* fetch = std::get_if<VertexFetch>(&instruction.operation)) {
      bool is_computed = (facts & kAddressIsComputed) != 0;
      if (!fetch->is_mini) {
        const Source& source = fetch->source;
        is_computed = (facts & kIndexIsLost) != 0 || source.index != 0 || source.swizzle[0] != 0 ||
                      source.indexing != Indexing::kNone;
        if (instruction.condition.kind == Condition::kAlways) facts &= kIndexIsLost;
        if (is_computed) facts |= kAddressIsComputed;
      }
      if (is_computed) is_computed_[index] = true;
    }
    if (std::visit([](const auto& operation) { return MayOverwriteIndex(operation); }, instruction.operation))
      facts |= kIndexIsLost;
    return facts;
  }

  const Program& program_;
  uint32_t returned_;           // A place after the last, through which every `ret` goes.
  std::vector<uint8_t> facts_;  // Before each control-flow instruction.
  std::vector<uint32_t> pending_;
  std::vector<bool> is_computed_;
};

}  // namespace

std::vector<bool> FindComputedIndices(const Program& program) { return IndexTracker(program).Run(); }

}  // namespace spvs::xenos
