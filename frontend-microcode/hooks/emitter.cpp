// The Emitter of the public interface.
#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "base/message.h"
#include "hooks/hooks.h"
#include "lower/pixel_stage.h"

namespace spvs::xenos {
namespace {

spirv::Words WordsOf(View<uint32_t> view) { return {view.data(), view.size()}; }

spirv::WordBuffer& SectionFor(Op op, Module& module) {
  switch (op) {
    case Op::OpExtension:
      return module.section(spirv::Section::kExtensions);
    case Op::OpExtInstImport:
      return module.section(spirv::Section::kImports);
    case Op::OpExecutionMode:
    case Op::OpExecutionModeId:
      return module.section(spirv::Section::kExecutionModes);
    case Op::OpName:
    case Op::OpMemberName:
      return module.section(spirv::Section::kNames);
    case Op::OpDecorate:
    case Op::OpDecorateId:
    case Op::OpDecorateString:
    case Op::OpMemberDecorate:
    case Op::OpMemberDecorateString:
      return module.section(spirv::Section::kAnnotations);
    default:
      return module.body();
  }
}

bool IsType(Op op) { return spirv::OpcodeName(op).starts_with("OpType"); }

bool IsConstant(Op op) {
  const std::string name = spirv::OpcodeName(op);
  return name.starts_with("OpConstant") || name.starts_with("OpSpecConstant");
}

// Whether the instruction has a method of its own, or is for the translator alone to write.
bool IsOutOfPlaceInABlock(Op op) {
  return IsType(op) || IsConstant(op) ||
         std::ranges::contains(
             std::array{Op::OpVariable, Op::OpFunction, Op::OpFunctionParameter, Op::OpFunctionEnd,
                        Op::OpEntryPoint, Op::OpMemoryModel, Op::OpReturnValue},
             op);
}

}  // namespace

const Key& Emitter::key() const { return state_.context.key; }

const Reflection& Emitter::reflection() {
  std::optional<Reflection>& reflection = state_.hooks.reflection_;
  if (!reflection) reflection = Describe(state_.context.analysis);
  return *reflection;
}

uint32_t Emitter::NewId() { return state_.module.NewId(); }
uint32_t Emitter::EntryPoint() const { return state_.module.entry_point(); }
uint32_t Emitter::GlslImport() { return state_.module.GlslImport(); }

uint32_t Emitter::Type(uint32_t opcode, View<uint32_t> operands) {
  const auto op = static_cast<Op>(opcode);
  if (!state_.hooks.Admits("Type", op, operands, IsType(op))) return NewId();
  const bool is_aggregate = op == Op::OpTypeStruct || op == Op::OpTypeArray || op == Op::OpTypeRuntimeArray;
  return is_aggregate ? state_.module.DistinctType(op, WordsOf(operands))
                      : state_.module.Type(op, WordsOf(operands));
}

uint32_t Emitter::Constant(uint32_t opcode, uint32_t type, View<uint32_t> operands) {
  const auto op = static_cast<Op>(opcode);
  if (!state_.hooks.Admits("Constant", op, operands, IsConstant(op) && type != 0)) return NewId();
  if (op < Op::OpSpecConstantTrue) return state_.module.Constant(op, type, WordsOf(operands));
  // Specialization constants with one default are still different constants.
  const Id result = NewId();
  state_.module.Emit(spirv::Section::kGlobals, op, type, result, WordsOf(operands));
  return result;
}

uint32_t Emitter::Variable(uint32_t storage_class, uint32_t type) {
  return state_.module.Declare(static_cast<spv::StorageClass>(storage_class), type);
}

uint32_t Emitter::BuiltIn(uint32_t built_in, uint32_t storage_class, uint32_t type) {
  return state_.module.BuiltIn(static_cast<spv::BuiltIn>(built_in),
                               static_cast<spv::StorageClass>(storage_class), type);
}

uint32_t Emitter::Value(uint32_t opcode, uint32_t type, View<uint32_t> operands) {
  const auto op = static_cast<Op>(opcode);
  const bool fits = spirv::InfoOf(op).has_type() && !IsOutOfPlaceInABlock(op);
  return state_.hooks.Admits("Value", op, operands, fits) ? state_.module.Value(op, type, WordsOf(operands))
                                                          : NewId();
}

void Emitter::Instruction(uint32_t opcode, View<uint32_t> operands) {
  const auto op = static_cast<Op>(opcode);
  if (!state_.hooks.Admits("Instruction", op, operands, !IsOutOfPlaceInABlock(op))) return;
  if (op == Op::OpCapability && operands.size() == 1) {
    return state_.module.Capability(static_cast<spv::Capability>(operands[0]));
  }
  if (op == Op::OpLabel) state_.module.NoteBranch();
  SectionFor(op, state_.module).Emit(op, WordsOf(operands));
}

uint32_t Emitter::GuestWord(uint32_t byte_address) { return state_.hooks.Serve(kGuestWord, byte_address); }
uint32_t Emitter::SwapBytes(uint32_t word, uint32_t order) {
  return state_.hooks.Serve(kSwapBytes, word, order);
}
uint32_t Emitter::EncodeGamma(uint32_t color) { return state_.hooks.Serve(kEncodeGamma, color); }
uint32_t Emitter::DecodeGamma(uint32_t color) { return state_.hooks.Serve(kDecodeGamma, color); }

void Emitter::RestrictExports(uint32_t condition) {
  if (state_.hooks.point_ != kPrologue) return state_.hooks.Fail("only a prologue may call RestrictExports");
  state_.context.RestrictExports(state_.hooks.Accept(condition, kBool));
}

uint32_t Emitter::WrittenColors() {
  return state_.hooks.RequirePixelEpilogue("WrittenColors") ? xenos::WrittenColors(state_.context).id
                                                            : NewId();
}

uint32_t Emitter::Killed() {
  return state_.hooks.RequireKillFlag("Killed") ? state_.context.registers.Get(kKilled).id : NewId();
}

void Emitter::SetKilled(uint32_t condition) {
  if (state_.hooks.RequireKillFlag("SetKilled"))
    state_.context.registers.Set(kKilled, state_.hooks.Accept(condition, kBool));
}

}  // namespace spvs::xenos
