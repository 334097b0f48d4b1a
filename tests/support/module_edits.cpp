#include "support/module_edits.h"

#include "spirv/module.h"

namespace spvs::test {

Words EditInstructions(const Words& module, const std::function<void(spv::Op, Words&)>& edit) {
  Words edited(module.begin(), module.begin() + spirv::kHeaderWords);
  for (const spirv::Instruction instruction :
       spirv::InstructionRange(module.data() + spirv::kHeaderWords, module.data() + module.size())) {
    Words words(instruction.begin(), instruction.end());
    edit(instruction.op(), words);
    if (!words.empty()) words[0] = spirv::FirstWord(spirv::Instruction(words.data()).op(), words.size());
    edited.insert(edited.end(), words.begin(), words.end());
  }
  return edited;
}

Words WithoutMerges(const Words& module) {
  return EditInstructions(module, [](spv::Op op, Words& words) {
    if (IsMerge(op)) words.clear();
  });
}

}  // namespace spvs::test
