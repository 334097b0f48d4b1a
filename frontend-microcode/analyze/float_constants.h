#pragma once

#include <bitset>
#include <variant>

#include "decode/program.h"

namespace spvs::xenos {

// The float constants that a program names anywhere, reachable or not.
struct NamedFloats {
  explicit NamedFloats(const Program& program) {
    for (const Instruction& instruction : program.instructions) {
      const Alu* alu = std::get_if<Alu>(&instruction.operation);
      if (!alu) continue;
      alu->ForEachSource([&](const Source& source) {
        if (!source.is_constant) return;
        indices.set(source.index);
        are_indexed |= source.indexing != Indexing::kNone;
      });
    }
  }

  std::bitset<kFloatConstantCount> indices;
  bool are_indexed = false;
};

}  // namespace spvs::xenos
