// Which instructions care about the invocations that run them together. The opcode settles it for most, by
// the rules in generate_grammar.py. For the rest it depends on the extended set, the types or an extension.

#include "spirv/module.h"

namespace spvs::spirv {

using spv::Op;

namespace {

// SPV_AMD_texture_gather_bias_lod gives every gather an implicit level of detail, unless it names a level.
bool IsGatherWithoutLod(Instruction instruction) {
  constexpr uint32_t kImageOperandsWord = 6;
  const Op op = instruction.op();
  if (op != Op::OpImageGather && op != Op::OpImageDrefGather && op != Op::OpImageSparseGather &&
      op != Op::OpImageSparseDrefGather) {
    return false;
  }
  return instruction.size() <= kImageOperandsWord ||
         (instruction[kImageOperandsWord] & static_cast<uint32_t>(spv::ImageOperandsMask::Lod)) == 0;
}

// SPV_KHR_cooperative_matrix wants all of a matrix's invocations to run each instruction that takes or makes
// one. A pointer to a matrix is not a matrix, and a phi or an undefined value computes nothing.
bool TouchesCooperativeMatrix(const Module& module, Instruction instruction) {
  if (instruction.op() == Op::OpPhi || instruction.op() == Op::OpUndef) return false;
  const auto is_matrix = [&](Id type) {
    const Op op = module.OpOf(type);
    return op == Op::OpTypeCooperativeMatrixKHR || op == Op::OpTypeCooperativeMatrixNV;
  };
  bool touches = InfoOf(instruction.op()).has_type() && is_matrix(instruction[1]);
  module.ForEachIdOperand(instruction, [&](uint32_t word) {
    // The type of an OpFunction is that of its result, but to name a function is not to use a matrix.
    const Id operand = instruction[word];
    touches = touches || (is_matrix(module.TypeOf(operand)) && module.OpOf(operand) != Op::OpFunction);
  });
  return touches;
}

}  // namespace

bool Module::IsConvergent(Instruction instruction) const {
  if (IsDebugExtInst(instruction)) return false;
  return (FlagsOf(instruction) & opcode_flags::kConvergent) != 0 ||
         (gathers_take_derivatives_ && IsGatherWithoutLod(instruction)) ||
         (has_cooperative_matrices_ && TouchesCooperativeMatrix(*this, instruction));
}

bool Module::IsSubgroupOperation(Instruction instruction) const {
  return (FlagsOf(instruction) & opcode_flags::kSubgroup) != 0;
}

uint8_t Module::FlagsOf(Instruction instruction) const {
  if (IsExtInst(instruction.op())) return SetOf(instruction)[instruction[4]].flags;
  const OpcodeInfo info = InfoOf(instruction.op());
  return info.known() ? info.flags : opcode_flags::kConvergent;
}

}  // namespace spvs::spirv
