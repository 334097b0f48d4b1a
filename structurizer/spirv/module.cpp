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

bool Module::IsDebugExtInst(Instruction instruction) const {
  return instruction.op() == Op::OpExtInst && std::ranges::binary_search(debug_sets_, instruction[3]);
}

std::string Module::Describe(Id id) const {
  for (const Instruction instruction : globals()) {
    if (instruction.op() != Op::OpName || instruction[1] != id) continue;
    std::string name = instruction.StringAt(2);
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    if (!name.empty()) return Concat("%", id, " (", name, ")");
  }
  return Concat("%", id);
}

}  // namespace spvs::spirv
