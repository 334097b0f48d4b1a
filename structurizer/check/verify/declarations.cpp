#include "check/verify/declarations.h"

#include <algorithm>

#include "check/cfg.h"

namespace spvs::check {

namespace {

using spirv::Module;

// What a rewrite may declare for its own use.
bool MayBeAdded(Op op) {
  switch (op) {
    case Op::OpTypeBool:
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
    case Op::OpTypeVector:
    case Op::OpTypePointer:
    case Op::OpConstant:
    case Op::OpConstantTrue:
    case Op::OpConstantFalse:
    case Op::OpConstantNull:
    case Op::OpUndef:
      return true;
    default:
      return false;
  }
}

struct Declaration {
  Op op;
  std::vector<uint32_t> operands;

  bool operator==(const Declaration&) const = default;
};

// The declarations of `module` that must be in both modules.
std::vector<Declaration> Lasting(const Module& module, const Module& input, const Module& output) {
  const auto is_passing = [&](Id id) { return !Defines(input, id) || !Defines(output, id); };
  std::vector<Declaration> declarations;
  const auto add_range = [&](uint32_t begin, uint32_t end) {
    for (const Instruction instruction : module.Between(begin, end)) {
      const Op op = instruction.op();
      if ((op == Op::OpName || IsDecoration(op)) && is_passing(instruction[1])) continue;
      if (MayBeAdded(op) && !Defines(input, instruction.result())) continue;
      std::vector<uint32_t> operands(instruction.begin() + 1, instruction.end());
      if (op == Op::OpGroupDecorate) std::erase_if(operands, is_passing);
      if (op == Op::OpGroupDecorate && operands.size() < 2) continue;
      declarations.push_back({op, std::move(operands)});
    }
  };
  uint32_t begin = spirv::kHeaderWords;
  for (const spirv::Function& function : module.functions()) {
    if (function.block_count == 0) continue;
    add_range(begin, module.blocks(function).front().begin);
    begin = function.end;
  }
  add_range(begin, module.words().size());
  return declarations;
}

}  // namespace

Status VerifyDeclarations(const Module& input, const Module& output) {
  if (input.version() != output.version())
    return MakeError(ErrorCode::kCheckFailed, "the version has changed");
  const std::vector<Declaration> before = Lasting(input, input, output),
                                 after = Lasting(output, input, output);
  const auto [old_one, new_one] = std::ranges::mismatch(before, after);
  if (old_one == before.end() && new_one == after.end()) return {};
  const Op op = old_one != before.end() ? old_one->op : new_one->op;
  return MakeError(ErrorCode::kCheckFailed, "declaration ", old_one - before.begin() + 1, ", an ",
                   spirv::OpcodeName(op), ", differs between input and output");
}

Decorations::Decorations(const Module& module) {
  for (const Instruction instruction : module.globals()) {
    if (IsDecoration(instruction.op()) && module.DefinitionOf(instruction[1]).block != kNone) {
      of_value_[instruction[1]].emplace(instruction.begin() + 2, instruction.end());
    }
  }
}

bool Decorations::Covers(Id copy, Id original) const {
  const auto wanted = of_value_.find(original), present = of_value_.find(copy);
  if (wanted == of_value_.end()) return true;
  return present != of_value_.end() && std::ranges::includes(present->second, wanted->second);
}

}  // namespace spvs::check
