#include "rewrite/scalarizing_loops.h"

#include <utility>

#include "base/ancestor_tree.h"
#include "rewrite/data_flow.h"

namespace spvs::rewrite {
namespace {

using spirv::Instruction;
using spv::Op;
using Flow = DataFlow::Flow;

// Each loop is searched with all the loops inside it. A taller nest would make that quadratic, and the
// planner does not keep its levels apart anyway.
constexpr uint32_t kMaxHeight = kMaxNestingDepth;

class ScalarizingLoops {
 public:
  ScalarizingLoops(const spirv::Module& module, const spirv::Function& function,
                   const Convergence& convergence, const FlowGraph& graph, const DataFlow& data_flow,
                   Arena& arena)
      : module_(module),
        function_(function),
        convergence_(convergence),
        graph_(graph),
        cycles_(graph.cycles()),
        data_flow_(data_flow),
        nest_(arena, cycles_.loops.size()),
        heights_(arena, cycles_.loops.size(), 1),
        operations_(arena, cycles_.loops.size(), 0),
        exits_(arena, cycles_.loops.size(), 0),
        marks_(arena, data_flow.size()),
        work_(arena),
        pins_(arena) {}

  std::span<const Pin> Run() {
    for (const LoopId loop : cycles_.loops.ids()) {
      const LoopId parent = cycles_.loops[loop].parent;
      if (parent.valid()) heights_[parent] = std::max(heights_[parent], heights_[loop] + 1);
    }
    for (const LoopId loop : cycles_.loops.ids().Reversed()) nest_.Attach(loop, cycles_.loops[loop].parent);
    for (const BlockId block : Indices<BlockId>(function_.block_count)) Collect(block);
    for (const LoopId loop : cycles_.loops.ids()) {
      if (!operations_[loop].empty()) Examine(loop);
    }
    return pins_;
  }

 private:
  struct Operation {
    ValueId result;
    BlockId block;
  };
  struct Exit {
    BlockId test, target;
  };
  // Each of these holds the last loop for which it was found to be true of a value.
  struct Marks {
    LoopId depends_on_operation, decides_exit, is_uniform;
  };

  const spirv::Block& WordsOf(BlockId block) const { return module_.blocks(function_)[block.value]; }
  bool Holds(LoopId loop, BlockId block) const {
    return cycles_.loop_of[block].valid() && nest_.IsAncestor(loop, cycles_.loop_of[block]);
  }

  template <typename Visit>
  void ForEachLoopAround(BlockId block, Visit&& visit) const {
    for (LoopId loop = cycles_.loop_of[block]; loop.valid() && heights_[loop] <= kMaxHeight;
         loop = cycles_.loops[loop].parent) {
      visit(loop);
    }
  }

  void Collect(BlockId block) {
    for (const BlockId target : graph_.Successors(block)) {
      ForEachLoopAround(block, [&](LoopId loop) {
        if (!Holds(loop, target)) exits_.Add(loop, {block, target});
      });
    }
    if (!convergence_.HasSubgroupOperation(function_.first_block + block.value)) return;
    for (const Instruction instruction :
         module_.Between(WordsOf(block).phis_end, WordsOf(block).terminator)) {
      if (!convergence_.MayReadOtherLanes(module_, instruction) || instruction.result() == 0) continue;
      ForEachLoopAround(
          block, [&](LoopId loop) { operations_.Add(loop, {data_flow_.Find(instruction.result()), block}); });
    }
  }

  // Marks `start` and, for as long as next(value, push) finds more, the values that it pushes.
  template <typename Next>
  void Spread(ValueId start, LoopId Marks::* mark, LoopId loop, Next&& next) {
    const auto push = [&](ValueId value) {
      if (value.valid() && std::exchange(marks_[value].*mark, loop) != loop) work_.push_back(value);
    };
    for (push(start); !work_.empty();) {
      const ValueId value = work_.back();
      work_.pop_back();
      next(value, push);
    }
  }

  void Examine(LoopId loop) {
    for (const Operation operation : operations_[loop]) {
      Spread(operation.result, &Marks::depends_on_operation, loop, [&](ValueId value, auto& push) {
        for (const Flow flow : data_flow_.FlowsFrom(value)) {
          if (Holds(loop, flow.block)) push(flow.to);
        }
      });
    }
    for (const Exit exit : exits_[loop]) {
      const ValueId condition = data_flow_.Find(module_.At(WordsOf(exit.test).terminator)[1]);
      if (!condition.valid() || marks_[condition].depends_on_operation != loop) continue;
      Keep({.cycle = loop, .block = exit.target, .kind = Pin::Kind::kScalarizedExit, .member = exit.test});
      Spread(condition, &Marks::decides_exit, loop, [&](ValueId value, auto& push) {
        for (const Flow flow : data_flow_.FlowsTo(value)) {
          if (marks_[flow.from].depends_on_operation == loop && Holds(loop, flow.block)) push(flow.from);
        }
      });
    }
    for (const Operation operation : operations_[loop]) {
      if (marks_[operation.result].decides_exit == loop) KeepUsers(operation, loop);
    }
  }

  // What is computed from the result alone is the same in all lanes too. That matters where it selects a
  // resource, which the input may then have left without NonUniform.
  void KeepUsers(const Operation& operation, LoopId loop) {
    const auto keep = [&](const Flow& flow) {
      if (!Holds(loop, flow.block)) Keep({.cycle = loop, .block = flow.block, .kind = Pin::Kind::kScalarizedUse, .member = operation.block});
    };
    for (const Flow flow : data_flow_.FlowsFrom(operation.result)) {
      keep(flow);
      if (flow.kind != Flow::Kind::kStore || !HasOneStore(flow.to)) continue;
      for (const Flow load : data_flow_.FlowsFrom(flow.to)) {
        if (load.kind == Flow::Kind::kLoad) keep(load);
      }
    }
    Spread(operation.result, &Marks::is_uniform, loop, [&](ValueId value, auto& push) {
      for (const Flow flow : data_flow_.FlowsFrom(value)) {
        if (SelectsResource(flow.instruction)) keep(flow);
        if (flow.to.valid() && StaysUniform(flow, loop)) push(flow.to);
      }
    });
  }

  bool HasOneStore(ValueId variable) const {
    auto stores = data_flow_.FlowsTo(variable);
    ++stores;
    return stores.empty();
  }

  bool StaysUniform(const Flow& flow, LoopId loop) const {
    if (flow.kind != Flow::Kind::kOperand) return flow.kind == Flow::Kind::kLoad || HasOneStore(flow.to);
    const Op op = flow.instruction.op();
    if (op == Op::OpPhi || op == Op::OpFunctionCall) return false;
    if (op == Op::OpLoad) return IsResource(flow.instruction[1]);
    if (IsResource(flow.instruction[1])) return true;
    for (const Flow operand : data_flow_.FlowsTo(flow.to)) {
      if (marks_[operand.from].is_uniform != loop) return false;
    }
    return !UsesResource(flow.instruction);
  }

  bool IsResource(spirv::Id type) const {
    const Op op = module_.OpOf(type);
    return op == Op::OpTypePointer || op == Op::OpTypeUntypedPointerKHR || op == Op::OpTypeImage ||
           op == Op::OpTypeSampler || op == Op::OpTypeSampledImage ||
           op == Op::OpTypeAccelerationStructureKHR;
  }

  bool UsesResource(Instruction instruction) const {
    bool found = false;
    module_.ForEachIdOperand(instruction,
                             [&](uint32_t word) { found |= IsResource(module_.TypeOf(instruction[word])); });
    return found;
  }

  // A plain load or store of a local variable selects nothing.
  bool SelectsResource(Instruction instruction) const {
    const Op op = instruction.op();
    if (op != Op::OpLoad && op != Op::OpStore) return UsesResource(instruction);
    const ValueId pointer = data_flow_.Find(instruction[op == Op::OpLoad ? 3 : 1]);
    return pointer.valid() && marks_[pointer].is_uniform.valid() &&
           module_.OpOf(instruction[op == Op::OpLoad ? 3 : 1]) != Op::OpVariable;
  }

  void Keep(const Pin& pin) {
    if (pin.block.value < function_.block_count && cycles_.Reaches(pin.block)) pins_.push_back(pin);
  }

  const spirv::Module& module_;
  const spirv::Function& function_;
  const Convergence& convergence_;
  const FlowGraph& graph_;
  const LoopForest& cycles_;
  const DataFlow& data_flow_;
  AncestorTree<LoopId> nest_;
  Table<LoopId, uint32_t> heights_;
  Buckets<LoopId, Operation> operations_;
  Buckets<LoopId, Exit> exits_;
  Table<ValueId, Marks> marks_;
  Vector<ValueId> work_;
  Vector<Pin> pins_;
};

}  // namespace

Pins PinScalarizedBlocks(const spirv::Module& module, const spirv::Function& function,
                                         const Convergence& convergence, const FlowGraph& graph,
                                         Arena& arena) {
  const LoopForest& cycles = graph.cycles();
  bool has_operation_in_loop = false;
  for (const BlockId block : Indices<BlockId>(cycles.loops.empty() ? 0 : function.block_count)) {
    has_operation_in_loop |=
        convergence.HasSubgroupOperation(function.first_block + block.value) && cycles.loop_of[block].valid();
  }
  if (!has_operation_in_loop) return {};

  Table<BlockId, bool> is_reachable(arena, function.block_count);
  for (const BlockId block : is_reachable.ids()) is_reachable[block] = cycles.Reaches(block);
  const DataFlow data_flow(module, function, is_reachable, arena);
  Pins pins{ScalarizingLoops(module, function, convergence, graph, data_flow, arena).Run(), {arena, graph.size()}};
  for (const BlockId block : is_reachable.ids())
    pins.has_wide_barrier[block] = convergence.WaitsForOtherSubgroups(function.first_block + block.value);
  return pins;
}

}  // namespace spvs::rewrite
