#include "cli/validation.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "cli/validator_copies.h"
#include "cli/validator_cost.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"

namespace spvs::cli {
namespace {

using tools::Failure;
using Words = std::span<const uint32_t>;

Verdict CheckerStoodIn(std::string_view cause) {
  return {.message = fmt::format("{} SPIRV-Tools would be slow, so the built-in checker "
                                 "stood in for it; --force-validate runs it all the same",
                                 cause)};
}

[[noreturn]] void RefuseOutput(std::string_view judge, std::string_view complaint) {
  throw Failure("{} rejects the output, so it was not written: {}", judge, complaint);
}

ModuleShape RequireChecked(Result<ModuleShape> checked) {
  if (!checked && checked.error().code == ErrorCode::kMalformed) throw Failure("{}", checked.error().message);
  if (!checked) RefuseOutput("the built-in checker", checked.error().message);
  return *checked;
}

void RequireEquivalent(Words input, Words output) {
  if (const Status status = Verify(input, output); !status)
    RefuseOutput("the verifier", status.error().message);
}

// A complaint is a sentence, and as a rule the instruction on a line below. Repair may have given that
// instruction other operands, so they are left out, along with every id in the sentence.
std::string Gist(std::string_view complaint) {
  const size_t last_line = complaint.rfind("\n  ");
  std::string gist;
  bool in_id = false;  // Ids look like '12[%name]'.
  for (const char letter : complaint.substr(0, last_line)) {
    in_id = letter == '[' || (in_id && letter != ']');
    if (!in_id && (letter < '0' || letter > '9')) gist += letter;
  }
  if (last_line == std::string_view::npos) return gist;
  const std::string_view instruction = complaint.substr(last_line);
  return gist.append(instruction.substr(0, instruction.find(' ', instruction.find(" Op") + 1)));
}

std::string_view FirstLine(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \n", text.find('\n')) + 1);
}

std::vector<spirv::Id> LabelsOf(const spirv::Module& module) {
  std::vector<spirv::Id> labels;
  for (const spirv::Block& block : module.blocks()) labels.push_back(block.label);
  return labels;
}

std::vector<spirv::Id> LabelsOfUntouchedFunctions(const spirv::Module& input, const spirv::Module& output) {
  const auto words_of = [](const spirv::Module& module, const spirv::Function& function) {
    return module.words().subspan(function.begin, function.end - function.begin);
  };
  std::vector<spirv::Id> labels;
  // The verifier has shown that both have the same functions.
  for (size_t index = 0; index < output.functions().size(); ++index) {
    const spirv::Function& function = output.functions()[index];
    if (!std::ranges::equal(words_of(input, input.functions()[index]), words_of(output, function))) continue;
    for (const spirv::Block& block : output.blocks(function)) labels.push_back(block.label);
  }
  return labels;
}

bool IsAboutPhi(std::string_view complaint) { return complaint.contains(" = OpPhi "); }

// The input's own form of `complaint`, if it has one.
std::optional<std::string> SameComplaintAboutInput(const std::string& complaint, const spirv::Module& input,
                                                   const spirv::Module& output, spv_target_env env) {
  // Of all control flow, only the types in a phi are the input's own business. Blocks go in the output's
  // order, so that the first of several faults is the same one.
  const std::optional<tools::Complaint> own =
      IsAboutPhi(complaint) ? ComplaintAbout(input.words(), env)
                            : ComplaintAbout(WithoutControlFlow(input, LabelsOf(output)), env);
  if (!own || Gist(own->text) != Gist(complaint)) return std::nullopt;
  return own->text;
}

// An extension that it does not know draws a warning from SPIRV-Tools, even in a module that has nothing
// else.
bool IsUnknownExtension(spirv::Instruction extension) {
  using spirv::FirstWord;
  std::vector<uint32_t> words = {spv::MagicNumber, 0x10600, 0, 1, 0};
  for (const spv::Capability capability : {spv::Capability::Shader, spv::Capability::Linkage}) {
    words.insert(words.end(), {FirstWord(spv::Op::OpCapability, 2), static_cast<uint32_t>(capability)});
  }
  words.insert(words.end(), extension.begin(), extension.end());
  words.insert(words.end(), {FirstWord(spv::Op::OpMemoryModel, 3), 0, 1});
  tools::Diagnostic warning;
  spvValidateBinary(tools::ContextFor(SPV_ENV_UNIVERSAL_1_6), words.data(), words.size(), warning.Receiver());
  return warning.Message().starts_with("Found unrecognized extension");
}

// SPIRV-Tools has one error code for what it does not know and what is wrong, so only its words tell.
bool ShowsValidatorTooOld(std::string_view complaint, const spirv::Module& input) {
  const auto says = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
  if (complaint.starts_with("Invalid ")) {
    return says("Invalid opcode: ") || says(" operand: ") || says("Invalid extended instruction ") ||
           says("Invalid SPIR-V binary version ");
  }
  if (!says("requires one of ") || !says(" extensions")) return false;
  // A vendor's extension may since have been promoted under a new name.
  for (const spirv::Instruction global : input.globals()) {
    if (global.op() == spv::Op::OpExtension && IsUnknownExtension(global)) return true;
  }
  return false;
}

Verdict ValidatorTooOld(std::string_view complaint) {
  return {.message =
              fmt::format("SPIRV-Tools {} is too old for this module ({}), so the built-in checker and "
                          "verifier stood in for it",
                          spvSoftwareVersionString(), FirstLine(complaint))};
}

Verdict JudgeComplaint(tools::Complaint complaint, const spirv::Module& input, Words output_words,
                       spv_target_env env) {
  spirv::Module output;
  tools::Unwrap(output.Read(output_words));
  if (complaint.is_about_graph) {
    // Old validators fault valid graphs, those of dead code above all. A graph that we left alone has passed
    // our checker, and cannot be a fault of ours.
    std::optional<tools::Complaint> other =
        ComplaintAbout(WithoutControlFlow(output, LabelsOfUntouchedFunctions(input, output)), env);
    if (!other) {
      return {.message =
                  fmt::format("SPIRV-Tools {} objects to control flow that the input had and the rules allow "
                              "({}), so the built-in checker stood in for it there",
                              spvSoftwareVersionString(), FirstLine(complaint.text))};
    }
    complaint = std::move(*other);
  }
  const std::optional<std::string> own = SameComplaintAboutInput(complaint.text, input, output, env);
  if (!own) RefuseOutput("SPIRV-Tools", complaint.text);
  if (ShowsValidatorTooOld(*own, input)) return ValidatorTooOld(*own);
  return {.input_at_fault = true,
          .message = "the input has a fault of its own, which the output keeps: " + *own};
}

}  // namespace

Verdict JudgeRewrite(const spirv::Module& input, Words output, spv_target_env env, const Options& options) {
  const bool validates = options.validation != Validation::kNone;
  // The checker goes first, since it can tell when the input is to blame.
  const ModuleShape shape = validates ? RequireChecked(CheckRewrite(input.words(), output)) : ModuleShape();
  if (options.verifies()) RequireEquivalent(input.words(), output);
  if (!validates) return {};
  if (options.validation == Validation::kWhereQuick) {
    if (const auto cause = SlowShape(shape)) return CheckerStoodIn(*cause);
    if (const auto cause = SlowCallGraph(input)) return CheckerStoodIn(*cause);
  }
  std::optional<tools::Complaint> complaint = ComplaintAbout(output, env);
  return complaint ? JudgeComplaint(std::move(*complaint), input, output, env) : Verdict();
}

Verdict JudgeTranslation(Words unstructured, Words output, spv_target_env env, const Options& options) {
  if (options.verifies()) RequireEquivalent(unstructured, output);
  if (options.validation == Validation::kNone) return {};
  const std::optional<std::string> cause = SlowShape(RequireChecked(Check(output)));
  if (cause && options.validation == Validation::kWhereQuick) return CheckerStoodIn(*cause);
  const std::optional<std::string> complaint = tools::Validate(output, env);
  if (!complaint) return {};
  // A key's features and a host's hooks can need capabilities that are newer than SPIRV-Tools.
  if (!complaint->starts_with("Invalid capability operand: ")) RefuseOutput("SPIRV-Tools", *complaint);
  return ValidatorTooOld(*complaint);
}

}  // namespace spvs::cli
