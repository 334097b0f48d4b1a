#include "rewrite/scalarizing_loops.h"

#include <utility>

#include "rewrite/data_flow.h"

namespace spvs::rewrite {
namespace {

using spirv::Instruction;
using spv::Op;
using Flow = DataFlow::Flow;

// Each loop is searched with all the loops inside it. A taller nest would make that quadratic, and the
// planner does not keep its levels apart anyway.
constexpr uint32_t kMaxHeight = kMaxNestingDepth;

// An exit is looked for this many blocks after a branch that decides it.
constexpr uint32_t kMaxNestedTests = 16;

// Numbers the loops in preorder from 1, and gives each reachable block the number of its loop, or 0. A loop
// with all that it holds is then one of `extents`.
Table<BlockId, uint32_t> RankBlocks(const LoopForest& cycles, Table<LoopId, DataFlow::Ranks>& extents,
                                    Arena& arena) {
  Table<LoopId, uint32_t> sizes(arena, cycles.loops.size(), 1);
  for (const LoopId loop : sizes.ids()) {
    if (cycles.loops[loop].parent.valid()) sizes[cycles.loops[loop].parent] += sizes[loop];
  }
  uint32_t outermost_end = 1;
  for (const LoopId loop : sizes.ids().Reversed()) {
    uint32_t& next =
        cycles.loops[loop].parent.valid() ? extents[cycles.loops[loop].parent].end : outermost_end;
    extents[loop] = {next, next + 1};  // Its children will move the end on.
    next += sizes[loop];
  }
  Table<BlockId, uint32_t> ranks(arena, cycles.loop_of.size(), kNone);
  for (const BlockId block : ranks.ids()) {
    if (cycles.Reaches(block))
      ranks[block] = cycles.loop_of[block].valid() ? extents[cycles.loop_of[block]].begin : 0;
  }
  return ranks;
}

class ScalarizingLoops {
 public:
  ScalarizingLoops(const spirv::Module& module, const spirv::Function& function,
                   const Convergence& convergence, const FlowGraph& graph, Arena& arena)
      : module_(module),
        function_(function),
        convergence_(convergence),
        graph_(graph),
        cycles_(graph.cycles()),
        extents_(arena, cycles_.loops.size()),
        ranks_(RankBlocks(cycles_, extents_, arena)),
        data_flow_(module, function, ranks_, arena),
        predecessors_(graph.ListPredecessors(arena)),
        heights_(arena, cycles_.loops.size(), 1),
        operations_(arena, cycles_.loops.size(), 0),
        exits_(arena, cycles_.loops.size(), 0),
        marks_(arena, data_flow_.size()),
        work_(arena),
        pins_(arena) {}

  std::span<const Pin> Run() {
    for (const LoopId loop : cycles_.loops.ids()) {
      const LoopId parent = cycles_.loops[loop].parent;
      if (parent.valid()) heights_[parent] = std::max(heights_[parent], heights_[loop] + 1);
    }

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
  struct Decision {
    ValueId condition;  // It depends on an operation, and decides an exit. This is invalid if there is none.
    // The exit tests a flag, as in `do { if (first == key) { work; done = true; } } while (!done)`. The work
    // is then in the cycle already, and the exit's first block is what follows the loop.
    bool is_flag = false;
  };
  // Each of these holds the last loop for which it was found to be true of a value.
  struct Marks {
    LoopId depends_on_operation, decides_exit, is_uniform;
  };

  const spirv::Block& WordsOf(BlockId block) const { return module_.blocks(function_)[block.value]; }
  bool Holds(LoopId loop, BlockId block) const {
    return ranks_[block] >= extents_[loop].begin && ranks_[block] < extents_[loop].end;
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
        for (const Flow& flow : data_flow_.FlowsFrom(value, extents_[loop])) push(flow.to);
      });
    }
    for (const Exit exit : exits_[loop]) {
      const Decision decision = FindDecision(exit.test, loop);
      if (!decision.condition.valid()) continue;
      if (!decision.is_flag) Keep({loop, exit.target, Pin::Kind::kScalarizedExit, exit.test});
      Spread(decision.condition, &Marks::decides_exit, loop, [&](ValueId value, auto& push) {
        for (const Flow& flow : data_flow_.FlowsTo(value, extents_[loop])) {
          if (marks_[flow.from].depends_on_operation == loop) push(flow.from);
        }
      });
    }
    for (const Operation operation : operations_[loop]) {
      if (marks_[operation.result].decides_exit == loop) KeepUsers(operation, loop);
    }
  }

  // The condition of the branch that ends `block`, if it depends on an operation in `loop`.
  ValueId DependentCondition(BlockId block, LoopId loop) const {
    if (!Holds(loop, block) || graph_.SuccessorCount(block) < 2) return {};
    const ValueId condition = data_flow_.Find(module_.At(WordsOf(block).terminator)[1]);
    return condition.valid() && marks_[condition].depends_on_operation == loop ? condition : ValueId();
  }

  // The same for the branches that `block` is nested in, as it is in `if (first == key) if (ready) break;`.
  ValueId EnclosingCondition(BlockId block, LoopId loop) const {
    for (uint32_t steps = 0; steps < kMaxNestedTests; ++steps) {
      auto sources = predecessors_[block];
      if (sources.empty()) break;
      block = *sources;
      ++sources;
      const auto is_inside = [&](BlockId target) { return Holds(loop, target); };
      // After a join, or after another exit, the invocations are no longer those that the branch picked.
      if (!sources.empty() || !Holds(loop, block) || graph_.SuccessorCount(block) > 2 ||
          !std::ranges::all_of(graph_.Successors(block), is_inside)) {
        break;
      }
      if (const ValueId condition = DependentCondition(block, loop); condition.valid()) return condition;
    }
    return {};
  }

  Decision FindDecision(BlockId test, LoopId loop) const {
    if (const ValueId condition = DependentCondition(test, loop); condition.valid()) return {condition};
    if (const ValueId condition = EnclosingCondition(test, loop); condition.valid()) return {condition};
    const spirv::Id tested = module_.At(WordsOf(test).terminator)[1];
    if (module_.OpOf(tested) != Op::OpPhi) return {};
    // `a && b` brings its constants straight from the branches, and a flag brings one from the end of an arm.
    Decision decision;
    const Instruction phi = module_.At(module_.DefinitionOf(tested).offset);
    for (uint32_t word = 3; word + 1 < std::min(phi.size(), 3 + 2 * kMaxNestedTests); word += 2) {
      const BlockId source(module_.BlockOf(function_, phi[word + 1]));
      if (!source.valid() || !Holds(loop, source)) continue;
      decision.is_flag |=
          graph_.SuccessorCount(source) == 1 && module_.DefinitionOf(phi[word]).block == spirv::kNoBlock;
      for (const ValueId condition : {DependentCondition(source, loop), EnclosingCondition(source, loop)}) {
        if (condition.valid()) decision.condition = condition;
      }
    }
    return decision;
  }

  // What is computed from the result alone is the same in all lanes too. That matters where it selects a
  // resource, which the input may then have left without NonUniform.
  void KeepUsers(const Operation& operation, LoopId loop) {
    const auto keep = [&](const Flow& flow) {
      if (!Holds(loop, flow.block))
        Keep({.cycle = loop,
              .block = flow.block,
              .kind = Pin::Kind::kScalarizedUse,
              .member = operation.block});
    };
    for (const Flow& flow : data_flow_.FlowsFrom(operation.result)) {
      keep(flow);
      if (flow.kind != Flow::Kind::kStore || !HasOneStore(flow.to)) continue;
      for (const Flow& load : data_flow_.FlowsFrom(flow.to)) {
        if (load.kind == Flow::Kind::kLoad) keep(load);
      }
    }
    Spread(operation.result, &Marks::is_uniform, loop, [&](ValueId value, auto& push) {
      for (const Flow& flow : data_flow_.FlowsFrom(value)) {
        if (SelectsResource(flow.instruction)) keep(flow);
        if (flow.to.valid() && StaysUniform(flow, loop)) push(flow.to);
      }
    });
  }

  bool HasOneStore(ValueId variable) const { return data_flow_.FlowsTo(variable).size() == 1; }

  bool StaysUniform(const Flow& flow, LoopId loop) const {
    if (flow.kind != Flow::Kind::kOperand) return flow.kind == Flow::Kind::kLoad || HasOneStore(flow.to);
    const Op op = flow.instruction.op();
    if (op == Op::OpPhi || op == Op::OpFunctionCall) return false;
    if (op == Op::OpLoad) return IsResource(flow.instruction[1]);
    if (IsResource(flow.instruction[1])) return true;
    for (const Flow& operand : data_flow_.FlowsTo(flow.to)) {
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
  Table<LoopId, DataFlow::Ranks> extents_;
  Table<BlockId, uint32_t> ranks_;
  DataFlow data_flow_;
  Buckets<BlockId, BlockId> predecessors_;
  Table<LoopId, uint32_t> heights_;
  Buckets<LoopId, Operation> operations_;
  Buckets<LoopId, Exit> exits_;
  Table<ValueId, Marks> marks_;
  Vector<ValueId> work_;
  Vector<Pin> pins_;
};

}  // namespace

Pins PinScalarizedBlocks(const spirv::Module& module, const spirv::Function& function,
                         const Convergence& convergence, const FlowGraph& graph, Arena& arena) {
  const LoopForest& cycles = graph.cycles();
  bool has_operation_in_loop = false;
  for (const BlockId block : Indices<BlockId>(cycles.loops.empty() ? 0 : function.block_count)) {
    has_operation_in_loop |=
        convergence.HasSubgroupOperation(function.first_block + block.value) && cycles.loop_of[block].valid();
  }
  if (!has_operation_in_loop) return {};

  Pins pins{ScalarizingLoops(module, function, convergence, graph, arena).Run(), {arena, graph.size()}};
  for (const BlockId block : Indices<BlockId>(function.block_count))
    pins.has_wide_barrier[block] = convergence.WaitsForOtherSubgroups(function.first_block + block.value);
  return pins;
}

}  // namespace spvs::rewrite
