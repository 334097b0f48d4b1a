#include "lower/hooks.h"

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
    case Op::OpMemberDecorate:
      return module.section(spirv::Section::kAnnotations);
    default:
      return module.body();
  }
}

}  // namespace

struct Emitter::State {
  Module& module;
};

uint32_t Emitter::NewId() { return state_.module.NewId(); }
uint32_t Emitter::EntryPoint() const { return state_.module.entry_point(); }
uint32_t Emitter::GlslImport() { return state_.module.GlslImport(); }

uint32_t Emitter::Type(uint32_t opcode, View<uint32_t> operands) {
  const auto op = static_cast<Op>(opcode);
  const bool is_aggregate = op == Op::OpTypeStruct || op == Op::OpTypeArray || op == Op::OpTypeRuntimeArray;
  return is_aggregate ? state_.module.DistinctType(op, WordsOf(operands))
                      : state_.module.Type(op, WordsOf(operands));
}

uint32_t Emitter::Constant(uint32_t opcode, uint32_t type, View<uint32_t> operands) {
  const auto op = static_cast<Op>(opcode);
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
  return state_.module.Value(static_cast<Op>(opcode), type, WordsOf(operands));
}

void Emitter::Instruction(uint32_t opcode, View<uint32_t> operands) {
  const auto op = static_cast<Op>(opcode);
  if (op == Op::OpCapability && operands.size() == 1) {
    return state_.module.Capability(static_cast<spv::Capability>(operands[0]));
  }
  if (op == Op::OpLabel) state_.module.NoteBranch();
  SectionFor(op, state_.module).Emit(op, WordsOf(operands));
}

void RunHook(const Hook& hook, Context& context, HookValues& values) {
  Emitter::State state{context.module};
  Emitter emitter(state);
  hook.run(hook.user, emitter, context.IsPixelShader(), values);
}

}  // namespace spvs::xenos
