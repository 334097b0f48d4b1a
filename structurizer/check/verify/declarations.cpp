#include "check/verify/declarations.h"

#include <algorithm>
#include <vector>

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
    case Op::OpTypeArray:
    case Op::OpTypeStruct:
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

bool IsNarrowArithmetic(Instruction instruction) {
  using enum spv::Capability;
  if (instruction.op() != Op::OpCapability) return false;
  const spv::Capability capability{instruction[1]};
  return capability == Int8 || capability == Int16 || capability == Float16;
}

// Whether `id` belonged to a block that is gone, and lives on as an undefined value since something names it.
bool IsLeftUndefined(Id id, const Module& input, const Module& output) {
  return input.DefinitionOf(id).offset >= input.globals_end() && output.OpOf(id) == Op::OpUndef &&
         output.DefinitionOf(id).offset < output.globals_end();
}

struct Declaration {
  Op op;
  std::vector<uint32_t> operands;

  bool operator==(const Declaration&) const = default;
};

// The declarations of `module` that must be in both modules.
std::vector<Declaration> Lasting(const Module& module, const Module& input, const Module& output) {
  const auto is_passing = [&](Id id) {
    return !Defines(input, id) || !Defines(output, id) || IsLeftUndefined(id, input, output);
  };
  const auto is_in_input = [&](Instruction capability) {
    for (const Instruction other : input.globals()) {
      if (other.op() != Op::OpCapability) break;
      if (other[1] == capability[1]) return true;
    }
    return false;
  };
  std::vector<Declaration> declarations;
  const auto add_range = [&](uint32_t begin, uint32_t end) {
    for (const Instruction instruction : module.Between(begin, end)) {
      const Op op = instruction.op();
      if ((op == Op::OpName || IsDecoration(op)) && is_passing(instruction[1])) continue;
      const Id result = instruction.result();
      if (MayBeAdded(op) && (!Defines(input, result) || IsLeftUndefined(result, input, output))) continue;
      if (IsNarrowArithmetic(instruction) && !is_in_input(instruction)) continue;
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

}  // namespace spvs::check
