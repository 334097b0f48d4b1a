#include "lower/steps.h"

namespace spvs::xenos {

void StepLowering::LoadBoolConstants() {
  for (const Block& block : context_.analysis.graph.blocks) {
    if (block.test.kind == Test::kBoolConstant) context_.resources.PrepareBool(block.test.index);
  }
}

void StepLowering::Lower(const Step& step) {
  if (step.kind == Step::kInstruction) return LowerInstruction(step);
  if (!step.demand.Any()) return;
  const std::vector<Flow>& flow = context_.analysis.program.flow;
  switch (step.kind) {
    case Step::kEnterLoop:
      return EnterLoop(flow[step.index], step.depth - 1);
    case Step::kAdvanceLoop:
      return AdvanceLoop(flow[step.index], step.depth - 1);
    case Step::kPushReturn:
      return context_.registers.Set(kReturnSites + step.depth - 1,
                                    context_.module.Literal(kUint, step.index));
    default:
      return memory_export_.Flush();
  }
}

void StepLowering::LowerInstruction(const Step& step) {
  context_.loop_depth = step.depth;
  const auto& operation = context_.analysis.program.instructions[step.index].operation;
  if (const Alu* alu = std::get_if<Alu>(&operation)) return alu_.Lower(*alu, step.demand);
  const uint32_t resource = context_.analysis.survey.resource_of[step.index];
  if (const auto* fetch = std::get_if<VertexFetch>(&operation))
    return vertex_fetch_.Lower(*fetch, resource, step.demand);
  texture_fetch_.Lower(*std::get_if<TextureFetch>(&operation), resource, step.demand);
}

void StepLowering::EnterLoop(const Flow& loop, uint32_t level) {
  RegisterFile& registers = context_.registers;
  const Expr constant = context_.resources.LoopConstant(loop.loop_constant);
  registers.Set(kLoopTrips + level, Field(constant, 0, 8));
  if (!loop.repeat) return registers.Set(kLoopIndices + level, Field(constant, 8, 8));
  registers.Set(kLoopIndices + level,
                level == 0 ? context_.module.Zero(kUint) : registers.Get(kLoopIndices + level - 1));
}

void StepLowering::AdvanceLoop(const Flow& end_loop, uint32_t level) {
  RegisterFile& registers = context_.registers;
  const Expr step = SignedField(context_.resources.LoopConstant(end_loop.loop_constant), 16, 8);
  registers.Set(kLoopTrips + level, registers.Get(kLoopTrips + level) - 1);
  registers.Set(kLoopIndices + level, registers.Get(kLoopIndices + level) + step);
}

Expr StepLowering::Evaluate(const Test& test) {
  RegisterFile& registers = context_.registers;
  switch (test.kind) {
    case Test::kBoolConstant:
      return context_.resources.BoolConstant(test.index);
    case Test::kLoopIsEmpty:
      return Equal(context_.resources.LoopConstant(test.index) & 0xFF, 0);
    case Test::kTripsAreLeft:
      // Signed, so that a loop ends even if an overflow of the stack has zeroed its count.
      return Comparison(Op::OpSGreaterThan, registers.Get(kLoopTrips + test.depth - 1), 0);
    case Test::kReturnsTo:
      return Equal(registers.Get(kReturnSites + test.depth - 1), test.index);
    default:
      return registers.Get(kP0);
  }
}

}  // namespace spvs::xenos
