#include "spirv/effects.h"

#include <unordered_set>
#include <utility>
#include <vector>

namespace spvs::spirv {

using spv::Op;

namespace {

// Whether the result depends on the operands alone. The core opcodes are numbered by class.
bool OnlyComputes(Op op) {
  return (op >= Op::OpVectorExtractDynamic && op <= Op::OpTranspose) ||
         (op >= Op::OpConvertFToU && op <= Op::OpBitCount) || op == Op::OpPhi || DerivesReference(op);
}

bool IsControlFlowOrNote(const Module& module, Instruction instruction) {
  const Op op = instruction.op();
  return (op >= Op::OpLoopMerge && op <= Op::OpSwitch) || op == Op::OpReturn || op == Op::OpReturnValue ||
         op == Op::OpUnreachable || op == Op::OpLine || op == Op::OpNoLine || op == Op::OpNop ||
         module.IsDebugExtInst(instruction);
}

bool IsPointerType(const Module& module, Id type) {
  return module.OpOf(type) == Op::OpTypePointer || module.OpOf(type) == Op::OpTypeUntypedPointerKHR;
}

std::optional<spv::StorageClass> StorageOf(const Module& module, Id pointer) {
  const Id type = module.TypeOf(pointer);
  if (!IsPointerType(module, type)) return std::nullopt;
  return spv::StorageClass{module.At(module.DefinitionOf(type).offset)[2]};
}

// An extended instruction of mathematics touches memory only through a pointer operand.
bool IsPureExtInst(const Module& module, Instruction instruction) {
  if (!IsExtInst(instruction.op()) || module.OpOf(instruction[3]) != Op::OpExtInstImport ||
      module.At(module.DefinitionOf(instruction[3]).offset).StringAt(2) != "GLSL.std.450") {
    return false;
  }
  bool has_pointer = false;
  module.ForEachIdOperand(instruction, [&](uint32_t word) {
    has_pointer |= IsPointerType(module, module.TypeOf(instruction[word]));
  });
  return !has_pointer;
}

bool TouchesNoMemory(const Module& module, Instruction instruction) {
  return OnlyComputes(instruction.op()) || IsControlFlowOrNote(module, instruction) ||
         IsPureExtInst(module, instruction);
}

}  // namespace

bool DerivesReference(Op op) {
  switch (op) {
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpPtrAccessChain:
    case Op::OpInBoundsPtrAccessChain:
    case Op::OpUntypedAccessChainKHR:
    case Op::OpUntypedInBoundsAccessChainKHR:
    case Op::OpUntypedPtrAccessChainKHR:
    case Op::OpUntypedInBoundsPtrAccessChainKHR:
    case Op::OpRawAccessChainNV:
    case Op::OpBufferPointerEXT:
    case Op::OpImageTexelPointer:
    case Op::OpUntypedImageTexelPointerEXT:
    case Op::OpSampledImage:
    case Op::OpImage:
    case Op::OpConvertUToAccelerationStructureKHR:
    case Op::OpConvertUToImageNV:
    case Op::OpConvertUToSamplerNV:
    case Op::OpConvertUToSampledImageNV:
    case Op::OpConvertHandleToImageINTEL:
    case Op::OpConvertHandleToSamplerINTEL:
    case Op::OpConvertHandleToSampledImageINTEL:
    case Op::OpBitcast:
    case Op::OpCopyObject:
    case Op::OpCopyLogical:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert:
    case Op::OpSelect:
    case Op::OpUndef:
      return true;
    default:
      return false;
  }
}

bool IsCopy(const Module& module, Instruction instruction) {
  const Op op = instruction.op();
  return (op == Op::OpCopyObject || op == Op::OpAccessChain || op == Op::OpInBoundsAccessChain) &&
         instruction.size() == 4 && module.TypeOf(instruction[3]) == instruction[1];
}

bool IsDeadEnd(const Module& module, const Block& block) {
  if (block.target_count != 0 || module.At(block.terminator).op() != Op::OpUnreachable) return false;
  for (const Instruction instruction : module.Between(block.begin, block.terminator)) {
    const Op op = instruction.op();
    if (op != Op::OpLabel && op != Op::OpLine && op != Op::OpNoLine && !module.IsSourceDebugInfo(instruction))
      return false;
  }
  return true;
}

bool LeavesMemoryAlone(const Module& module, Instruction instruction) {
  const Op op = instruction.op();
  return op == Op::OpLoad || op == Op::OpVariable || TouchesNoMemory(module, instruction);
}

const Effects::Decorations& Effects::decorations() {
  if (decorations_) return *decorations_;
  Decorations& found = decorations_.emplace(Decorations{});
  for (const Instruction instruction : module_.globals()) {
    const Op op = instruction.op();
    if (op != Op::OpDecorate && op != Op::OpMemberDecorate) continue;
    const spv::Decoration decoration{instruction[op == Op::OpDecorate ? 2 : 3]};
    found.has_buffer_block |= decoration == spv::Decoration::BufferBlock;
    found.has_volatile |= decoration == spv::Decoration::Volatile;
  }
  return found;
}

bool Effects::ReadsConstantMemory(Instruction load) {
  using enum spv::StorageClass;
  const std::optional<spv::StorageClass> storage = StorageOf(module_, load[3]);
  if (storage == UniformConstant || storage == PushConstant) return true;
  // Before SPIR-V 1.3, a storage buffer was a BufferBlock in the Uniform class.
  return (storage == Input || (storage == Uniform && !decorations().has_buffer_block)) && !IsVolatile(load);
}

bool Effects::IsVolatile(Instruction load) {
  return (load.size() > 4 && (load[4] & std::to_underlying(spv::MemoryAccessMask::Volatile)) != 0) ||
         decorations().has_volatile;
}

bool Effects::IsPureCall(Instruction call) {
  const auto [known, is_new] = is_pure_.try_emplace(call[3]);
  if (is_new) known->second = IsPureFunction(call[3]);
  return known->second;
}

bool Effects::IsPureFunction(Id function) {
  std::unordered_set<Id> seen{function};
  for (std::vector<Id> work{function}; !work.empty();) {
    const Id callee = work.back();
    work.pop_back();
    if (module_.OpOf(callee) != Op::OpFunction) return false;
    bool has_body = false;
    const uint32_t begin = module_.DefinitionOf(callee).offset;
    for (const Instruction instruction : module_.Between(begin, module_.words().size())) {
      const Op op = instruction.op();
      if (op == Op::OpFunctionEnd) break;
      has_body |= op == Op::OpLabel;
      if (op == Op::OpFunctionCall) {
        if (seen.insert(instruction[3]).second) work.push_back(instruction[3]);
      } else if (!IsPureInside(instruction)) {
        return false;
      }
    }
    if (!has_body) return false;
  }
  return true;
}

// A function may use its own variables, though not through a pointer that could be its caller's.
bool Effects::IsPureInside(Instruction instruction) {
  const auto is_own_variable = [&](Id pointer) {
    return module_.OpOf(pointer) == Op::OpVariable && module_.DefinitionOf(pointer).block != kNoBlock;
  };
  switch (instruction.op()) {
    case Op::OpFunction:
    case Op::OpFunctionParameter:
    case Op::OpVariable:
      return true;
    case Op::OpLoad:
      return is_own_variable(instruction[3]) || ReadsConstantMemory(instruction);
    case Op::OpStore:
      return is_own_variable(instruction[1]);
    default:
      return TouchesNoMemory(module_, instruction) && !module_.IsConvergent(instruction);
  }
}

}  // namespace spvs::spirv
