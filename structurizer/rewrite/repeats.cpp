// An instruction's operands are SSA values, which are the same wherever its result may be used. So only what
// reads memory needs care.

#include "rewrite/repeats.h"

#include "spirv/effects.h"

namespace spvs::rewrite {

using spirv::Instruction;
using spv::Op;

bool RepeatRules::ShouldRepeatUnusual(Id value, ValueClass value_class, BlockId block, bool sparingly) {
  const Instruction definition = DefinitionOf(context_.module, value);
  const Op op = definition.op();
  switch (value_class) {
    case ValueClass::kPointer:
      return spirv::DerivesReference(op) && !(sparingly && MayTravel(definition));
    case ValueClass::kHandle:
      if (op == Op::OpFunctionCall) return context_.globals.effects().IsPureCall(definition);
      return op == Op::OpLoad ? LoadsTheSame(definition, block) : spirv::DerivesReference(op);
    case ValueClass::kNarrowFloat:
    case ValueClass::kNarrowComposite:
      // Widening would not keep a NaN's payload or a denormal.
      return op == Op::OpLoad ? LoadsTheSame(definition, block)
                              : op == Op::OpCopyObject || IsHalfConversion(value);
    default:
      return false;
  }
}

// With a rounding mode, the result of such a conversion may only be stored.
bool RepeatRules::IsHalfConversion(Id value) const {
  const spirv::Module& module = context_.module;
  if (module.OpOf(value) != Op::OpFConvert) return false;
  Id type = module.TypeOf(value);
  if (module.OpOf(type) == Op::OpTypeVector) type = DefinitionOf(module, type)[2];
  return module.OpOf(type) == Op::OpTypeFloat && DefinitionOf(module, type)[2] == 16;
}

// Only these instructions make a logical pointer a variable pointer. Any other would become one in a phi, and
// not every pointer may: none to a matrix, and no raw access chain.
bool RepeatRules::MayTravel(Instruction pointer) const {
  const ValueClasses& classes = context_.globals.classes();
  const Op op = pointer.op();
  return classes.has_physical_addressing() ||
         (classes.MayBeInPhi(pointer[1]) &&
          (op == Op::OpSelect || op == Op::OpPtrAccessChain || op == Op::OpUntypedPtrAccessChainKHR));
}

bool RepeatRules::LoadsTheSame(Instruction load, BlockId block) {
  spirv::Effects& effects = context_.globals.effects();
  if (effects.ReadsConstantMemory(load)) return true;
  if (effects.IsVolatile(load)) return false;
  if (!epochs_) epochs_.emplace(context_);
  return epochs_->IsUnchanged(load[2], block);
}

Id RepeatRules::SkipCopies(Id value) {
  const spirv::Module& module = context_.module;
  // Each copy on the way stands for itself at first, which ends a cycle in a malformed function.
  while (context_.source.BlockDefining(value).valid() && spirv::IsCopy(module, DefinitionOf(module, value))) {
    const auto [known, is_new] = origins_.try_emplace(value, value);
    if (!is_new) {
      value = known->second;
      break;
    }
    path_.push_back(value);
    value = DefinitionOf(module, value)[3];
  }
  const Decorations& decorations = context_.globals.decorations();
  for (; !path_.empty(); path_.pop_back()) {
    if (decorations.IsNonUniform(path_.back()) && !decorations.IsNonUniform(value)) value = path_.back();
    origins_[path_.back()] = value;
  }
  return value;
}

}  // namespace spvs::rewrite
