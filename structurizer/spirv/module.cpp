#include "spirv/module.h"

#include <algorithm>

#include "base/message.h"

namespace spvs::spirv {

using spv::Op;

Op Module::OpOf(Id id) const {
  const uint32_t offset = DefinitionOf(id).offset;
  return offset != 0 ? At(offset).op() : Op::OpNop;
}

Id Module::TypeOf(Id value) const {
  const uint32_t offset = DefinitionOf(value).offset;
  if (offset == 0) return 0;
  // The result is word 1 exactly when there is no type.
  const Instruction definition = At(offset);
  return definition[1] != value ? definition[1] : 0;
}

uint32_t Module::SwitchLiteralWords(Instruction op_switch) const {
  const Id type = TypeOf(op_switch[1]);
  return OpOf(type) == Op::OpTypeInt && At(DefinitionOf(type).offset)[2] > 32 ? 2 : 1;
}

const char* Module::PatternInContext(Instruction instruction) const {
  if (IsExtInst(instruction.op())) return SetOf(instruction)[instruction[4]].pattern;
  return SwitchLiteralWords(instruction) == 2 ? "ii*lli" : "ii*li";
}

const ExtendedSet& Module::SetOf(Instruction ext_inst) const {
  static constexpr ExtendedSet kUnknown;
  const uint32_t offset = DefinitionOf(ext_inst[3]).offset;
  const auto import = std::ranges::lower_bound(imports_, offset, {}, &Import::offset);
  return import != imports_.end() && import->offset == offset ? import->set : kUnknown;
}

bool Module::IsDebugExtInst(Instruction instruction) const {
  return IsExtInst(instruction.op()) && SetOf(instruction).is_debug;
}

std::string Module::Describe(Id id) const {
  if (id >= names_.size() || names_[id] == 0) return Concat("%", id);
  std::string name = At(names_[id]).StringAt(2);
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return Concat("%", id, " (", name, ")");
}

}  // namespace spvs::spirv
