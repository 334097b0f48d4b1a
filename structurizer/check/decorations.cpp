#include "check/decorations.h"

#include <algorithm>
#include <utility>

#include "check/cfg.h"

namespace spvs::check {

Decorations::Decorations(const spirv::Module& module) {
  const auto is_local = [&](Id id) { return module.DefinitionOf(id).block != kNone; };
  for (const Instruction instruction : module.globals()) {
    if (IsDecoration(instruction.op())) {
      if (is_local(instruction[1]) || module.OpOf(instruction[1]) == Op::OpDecorationGroup)
        of_id_[instruction[1]].emplace(instruction.begin() + 2, instruction.end());
    } else if (instruction.op() == Op::OpGroupDecorate) {
      const auto& of_group = of_id_[instruction[1]];
      for (uint32_t word = 2; word < instruction.size(); ++word) {
        if (is_local(instruction[word]) && instruction[word] != instruction[1])
          of_id_[instruction[word]].insert(of_group.begin(), of_group.end());
      }
    }
  }
}

bool Decorations::Has(Id id, spv::Decoration decoration) const {
  const auto found = of_id_.find(id);
  return found != of_id_.end() && std::ranges::any_of(found->second, [&](const std::vector<uint32_t>& words) {
           return words.front() == std::to_underlying(decoration);
         });
}

bool Decorations::Covers(Id copy, Id original) const {
  const auto wanted = of_id_.find(original), present = of_id_.find(copy);
  if (wanted == of_id_.end() || wanted->second.empty()) return true;
  return present != of_id_.end() && std::ranges::includes(present->second, wanted->second);
}

bool Decorations::CoversThoseOfValue(Id copy, Id original) const {
  const auto keeps = [&](spv::Decoration decoration) {
    return !Has(original, decoration) || Has(copy, decoration);
  };
  return keeps(spv::Decoration::NonUniform) && keeps(spv::Decoration::RelaxedPrecision);
}

}  // namespace spvs::check
