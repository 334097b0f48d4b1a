#include "support/shader_text.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "io/assembly.h"
#include "io/failure.h"

namespace spvs::test {

namespace {

constexpr std::string_view kDeclarations = R"(
  OpDecorate %gid_var BuiltIn GlobalInvocationId
  OpDecorate %words ArrayStride 4
  OpDecorate %Buf Block
  OpMemberDecorate %Buf 0 Offset 0
  OpDecorate %buf DescriptorSet 0
  OpDecorate %buf Binding 0
  %void = OpTypeVoid
  %fn_void = OpTypeFunction %void
  %bool = OpTypeBool
  %true = OpConstantTrue %bool
  %false = OpConstantFalse %bool
  %uint = OpTypeInt 32 0
  %v3uint = OpTypeVector %uint 3
  %words = OpTypeRuntimeArray %uint
  %Buf = OpTypeStruct %words
  %ptr_gid = OpTypePointer Input %v3uint
  %ptr_Buf = OpTypePointer StorageBuffer %Buf
  %ptr_word = OpTypePointer StorageBuffer %uint
  %ptr_local = OpTypePointer Function %uint
  %gid_var = OpVariable %ptr_gid Input
  %buf = OpVariable %ptr_Buf StorageBuffer
)";

constexpr std::string_view kPrologue = R"(
  %gid3 = OpLoad %v3uint %gid_var
  %gid = OpCompositeExtract %uint %gid3 0
  %slot = OpAccessChain %ptr_word %buf %u0 %gid
  %x = OpLoad %uint %slot
)";

std::string SketchedInstruction(const std::string& keyword, std::istream& words) {
  const auto label = [&] {
    std::string name;
    return words >> name ? " %" + name : "";
  };
  if (keyword.ends_with(':')) return fmt::format("%{} = OpLabel", keyword.substr(0, keyword.size() - 1));
  if (keyword == "return") return "OpReturn";
  if (keyword == "unreachable") return "OpUnreachable";
  const std::string first = label();
  if (keyword == "merge") return "OpSelectionMerge" + first + " None";
  if (keyword == "loop") return "OpLoopMerge" + first + label() + " None";
  if (keyword == "goto") return "OpBranch" + first;
  if (keyword == "if") return "OpBranchConditional %c0" + first + label();
  if (keyword != "switch") throw tools::Failure("unknown word in a sketch: {}", keyword);
  std::string text = "OpSwitch %x" + first;
  int literal = 0;
  for (std::string target = label(); !target.empty(); target = label())
    text += fmt::format(" {}{}", ++literal, target);
  return text;
}

}  // namespace

std::string Shader::Text() const {
  std::string constants, conditions;
  for (int value = 0; value < 16; ++value) constants += fmt::format("%u{0} = OpConstant %uint {0}\n", value);
  for (int bit = 0; bit < 4; ++bit) {
    conditions += fmt::format(
        "%bit{0} = OpBitwiseAnd %uint %x %u{1}\n%c{0} = OpINotEqual %bool %bit{0} %u0\n", bit, 1 << bit);
  }
  return fmt::format(
      "OpCapability Shader\n{}\n{}\n{}\n{}{}{}{}\n%main = OpFunction %void None %fn_void\n%entry = OpLabel\n"
      "{}{}{}{}\nOpFunctionEnd\n{}\n",
      capabilities, memory_model, entry_points, annotations, kDeclarations, constants, declarations,
      variables, kPrologue, conditions, body, functions);
}

std::string Sketch(std::string_view sketch) {
  std::istringstream blocks{std::string(sketch)};
  std::string text;
  for (std::string block; std::getline(blocks, block, ';');) {
    std::istringstream words(block);
    for (std::string keyword; words >> keyword;) text += SketchedInstruction(keyword, words) + "\n";
  }
  return text;
}

Words Assembler::operator()(std::string_view text, spv_target_env env) {
  const auto is_name = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  std::string numbered;
  for (auto next = text.begin(); next != text.end();) {
    numbered += *next;
    if (*next++ != '%') continue;
    const auto end = std::find_if_not(next, text.end(), is_name);
    numbered += std::to_string(ids_.emplace(std::string(next, end), ids_.size() + 1).first->second);
    next = end;
  }
  return tools::Assemble(numbered, env);
}

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  const size_t place = text.find(from);
  if (place == std::string::npos || place != text.rfind(from))
    throw tools::Failure("not exactly once: {}", from);
  return text.replace(place, from.size(), to);
}

}  // namespace spvs::test
