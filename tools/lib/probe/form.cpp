#include "probe/form.h"

#include <algorithm>

#include "io/assembly.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "probe/interpreter.h"
#include "probe/lower/lowerings.h"
#include "probe/lower/variables.h"
#include "probe/lower/variations.h"
#include "probe/program/emit.h"
#include "spirv/builder.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"

namespace spvs::tools::probe {
namespace {

constexpr std::string_view kReconvergenceExtension = "SPV_KHR_maximal_reconvergence";
constexpr auto kMaximallyReconverges = static_cast<uint32_t>(spv::ExecutionMode::MaximallyReconvergesKHR);

lower::Module StructurizeAndVerify(const lower::Module& module) {
  const std::vector<uint32_t> input = module.Words();
  const std::vector<uint32_t> output = Unwrap(Structurize(input));
  Unwrap(Verify(input, output));
  return lower::Module(output);
}

// Made from SSA, a dispatcher would carry a value for each block round its loop, and flow blocks one for each
// phi of each live value. The driver would then be blamed for the cost of our bloat.
Values StartingValues(const Probe& probe, const Form& form) {
  const bool flows_with_many = form.lowering == Lowering::kFlow && probe.live_values != 0;
  return IsDispatcher(form.lowering) || flows_with_many ? Values::kVariables : form.values;
}

bool OnlyReturnsNothing(const lower::Function& function) {
  return std::ranges::all_of(function.blocks, [](const lower::Block& block) {
    return !block.Targets().empty() || block.terminator.op() == spv::Op::OpReturn;
  });
}

lower::Module LowerProgram(const Probe& probe, const Form& form) {
  if (form.lowering == Lowering::kStructurizer) {
    return StructurizeAndVerify(lower::Module(BuildShader(probe, form.values)));
  }
  lower::Module module(program::Emit(probe));
  if (form.lowering == Lowering::kFlow) {
    // Flow blocks cannot return a value or kill, so such functions stay as they are.
    lower::Function bare = module.functions.front();
    lower::StripMerges(bare);
    if (OnlyReturnsNothing(bare)) {
      LowerToFlowBlocks(module, bare);
      module.functions.front() = std::move(bare);
    }
  }
  for (lower::Function& function : module.functions) {
    if (form.values == Values::kPhis) lower::PromoteVariables(module, function);
  }
  return module;
}

}  // namespace

std::string_view NameOf(Stage stage) { return stage == Stage::kCompute ? "compute" : "fragment"; }

std::string_view NameOf(Lowering lowering) { return kLoweringNames[static_cast<size_t>(lowering)]; }

std::string NameOf(const Form& form) {
  return fmt::format("{}{}{}{}", NameOf(form.lowering), form.values == Values::kVariables ? "-variables" : "",
                     form.wrappers ? "-wrappers" : "", form.shuffled ? "-shuffled" : "");
}

std::vector<uint32_t> Lower(const Probe& probe, const Form& form) {
  Random random{form.seed};
  if (probe.program) {
    lower::Module module = LowerProgram(probe, form);
    for (lower::Function& function : module.functions) {
      if (form.shuffled) lower::ShuffleBlocks(function, random);
    }
    return module.Words();
  }

  lower::Module module(BuildShader(probe, StartingValues(probe, form)));
  const auto main = [&]() -> lower::Function& { return module.functions.front(); };
  if (form.shuffled) lower::ShuffleBlocks(main(), random);
  if (form.lowering == Lowering::kStructurizer) {
    module = StructurizeAndVerify(module);
  } else {
    if (IsDispatcher(form.lowering)) {
      const bool falls = form.lowering == Lowering::kFallThrough;
      LowerToDispatcher(module, main(), falls ? lower::Dispatch::kFallThrough : lower::Dispatch::kEveryBlock);
    } else {
      LowerToFlowBlocks(module, main());
    }
    if (form.values == Values::kPhis) lower::PromoteVariables(module, main());
  }
  if (form.wrappers) lower::AddWrappers(module, main(), random);
  if (form.shuffled) lower::ShuffleBlocks(main(), random);
  return module.Words();
}

ModuleShape Audit(const Probe& probe, std::span<const uint32_t> module, std::span<const uint32_t> inputs) {
  const ModuleShape shape = Unwrap(Check(module));
  if (const auto complaint = Validate(module)) throw Failure("the validator objects: {}", *complaint);
  const std::vector<uint32_t> expected = Expected(probe, inputs);
  const auto wrong = std::ranges::mismatch(expected, Interpret(module, inputs)).in1;
  if (wrong != expected.end()) {
    throw Failure("the shader departs from the model for input {}", inputs[wrong - expected.begin()]);
  }
  return shape;
}

std::vector<uint32_t> WithMaximalReconvergence(std::span<const uint32_t> module) {
  lower::Module edited(module);
  spirv::WordBuffer extension;
  extension.Emit(spv::Op::OpExtension, kReconvergenceExtension);
  const spirv::Id main = edited.functions.front().signature.front().result();
  edited.AddToPreamble(lower::Instruction(spirv::Instruction(extension.words().data())));
  edited.AddToPreamble({spv::Op::OpExecutionMode, {main, kMaximallyReconverges}});
  return edited.Words();
}

std::string DisassembleWithMaximalReconvergence(std::span<const uint32_t> module_without_it) {
  const spirv::Id main = lower::Module(module_without_it).functions.front().signature.front().result();
  std::string text = Disassemble(module_without_it);
  const auto insert_before = [&](std::string_view opcode, const std::string& line) {
    const size_t at = text.find(opcode);
    const size_t indent = at - (text.rfind('\n', at) + 1);
    text.insert(at, line + '\n' + std::string(indent, ' '));
  };
  insert_before("OpMemoryModel", fmt::format("OpExtension \"{}\"", kReconvergenceExtension));
  insert_before("OpExecutionMode", fmt::format("OpExecutionMode %{} MaximallyReconvergesKHR", main));
  return text;
}

}  // namespace spvs::tools::probe
