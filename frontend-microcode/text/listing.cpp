// The control flow as text, with each exec followed by its instructions.
#include "text/listing.h"

#include <vector>

#include "base/message.h"
#include "spv_structurize/xenos_files.h"
#include "text/literals.h"

namespace spvs::xenos {
namespace {

std::string Address(size_t slot, std::string_view half) {
  const std::string number = Concat(slot);
  return Concat("/* ", std::string(4 - number.size(), ' '), number, half, " */ ");
}

std::string BoolOperand(const Condition& condition) {
  return Concat(condition.value ? "b" : "!b", condition.bool_index);
}

std::string ExecText(const Flow& exec) {
  const bool tests_bool = exec.condition.kind == Condition::kBoolConstant;
  std::string text = exec.ends ? "exece" : "exec";
  if (tests_bool) text = Concat("c", text, " ", BoolOperand(exec.condition));
  if (exec.yield) text += tests_bool ? ", Yield=true" : " Yield=true";
  if (!exec.predicate_clean) text += "    // PredicateClean=false";
  return text;
}

std::string AllocText(const Flow& alloc, Stage stage) {
  if (alloc.alloc_kind == AllocKind::kNone) return "alloc ";
  if (alloc.alloc_kind == AllocKind::kPosition) return "alloc position";
  if (alloc.alloc_kind == AllocKind::kMemory) return Concat("alloc export = ", alloc.alloc_size);
  return stage == Stage::kVertex ? "alloc interpolators" : "alloc colors";
}

std::string BranchText(const Flow& branch, std::string_view name) {
  if (branch.condition.kind != Condition::kBoolConstant) return Concat(name, " L", branch.target);
  return Concat("c", name, " ", BoolOperand(branch.condition), ", L", branch.target);
}

std::string FlowText(const Flow& flow, Stage stage) {
  switch (flow.op) {
    case FlowOp::kExec:
      return ExecText(flow);
    case FlowOp::kLoop:
      return Concat("loop i", flow.loop_constant, ", L", flow.target, flow.repeat ? ", Repeat=true" : "");
    case FlowOp::kEndLoop:
      return Concat("endloop i", flow.loop_constant, ", L", flow.target);
    case FlowOp::kCall:
      return BranchText(flow, "call");
    case FlowOp::kJump:
      return BranchText(flow, "jmp");
    case FlowOp::kReturn:
      return "ret";
    case FlowOp::kAlloc:
      return AllocText(flow, stage);
    default:
      return "cnop";
  }
}

}  // namespace

Result<std::string> Disassemble(const Shader& shader) {
  Program program;
  if (const Status status = Decode(shader.stage, shader.microcode, program); !status) return status.error();
  std::vector<bool> is_target(program.flow.size());
  for (const Flow& flow : program.flow) {
    if (flow.HasTarget()) is_target[flow.target] = true;
  }

  std::string text = assembly::ListLiterals(shader);
  for (size_t index = 0; index < program.flow.size(); ++index) {
    const Flow& flow = program.flow[index];
    if (is_target[index]) text += Concat("                label L", index, "\n");
    text += Address(index / 2, index % 2 == 0 ? ".0" : ".1");
    if (flow.op == FlowOp::kFetchesDone) continue;  // It has no mnemonic, and Xenia does not end its line.
    text += Concat(PredicatePrefix(flow.condition), FlowText(flow, shader.stage), "\n");
    for (const Instruction& instruction : program.InstructionsOf(flow)) {
      text += Address(instruction.slot, "  ");
      if (instruction.serialize) text += "         serialize\n             ";
      ListInstruction(instruction, shader.stage, text);
    }
  }
  return text;
}

}  // namespace spvs::xenos
