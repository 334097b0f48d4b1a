#include <gtest/gtest.h>

#include <optional>
#include <spirv/unified1/spirv.hpp11>  // A tool may include Khronos's header beside ours.
#include <string>

#include "io/spirv_tools.h"
#include "structurizer/spirv/sample_module.h"

namespace spvs::test {
namespace {

using spv::Op;

static_assert(static_cast<uint32_t>(Op::OpPhi) == static_cast<uint32_t>(::spv::Op::OpPhi));

constexpr spirv::Id kInt = 1, kLong = 2, kNarrow = 3, kWide = 4, kSet = 5, kResult = 20;

SampleModule Importing(std::string_view set) {
  SampleModule sample;
  sample.Global(Op::OpExtInstImport, kSet, set);
  sample.Global(Op::OpTypeInt, kInt, 32, 0).Global(Op::OpTypeInt, kLong, 64, 0);
  sample.Global(Op::OpUndef, kInt, kNarrow).Global(Op::OpUndef, kLong, kWide);
  return sample;
}

// A letter for each word after the result: i for an id, ? if it is not explained, and a dot otherwise.
std::string Spell(const spirv::Module& module, spirv::Instruction instruction) {
  std::string letters(instruction.size(), '.');
  const uint32_t explained =
      module.ForEachIdOperand(instruction, [&](uint32_t word) { letters.at(word) = 'i'; });
  std::fill(letters.begin() + explained, letters.end(), '?');
  return letters.substr(spirv::InfoOf(instruction.op()).first_operand());
}

template <typename... Operands>
std::string SpellWith(std::string_view set, Op op, const Operands&... operands) {
  spirv::WordBuffer words;
  words.Emit(op, operands...);
  return Spell(Importing(set).Read(), spirv::Instruction(words.words().data()));
}

template <typename... Operands>
std::string SpellCore(Op op, const Operands&... operands) {
  return SpellWith("GLSL.std.450", op, operands...);
}

TEST(Operands, AnExtendedSetSaysWhichWordsAreLiterals) {
  constexpr uint32_t kVloadn = 171, kDebugLexicalBlock = 21;
  for (const Op op : {Op::OpExtInst, Op::OpExtInstWithForwardRefsKHR}) {
    const auto spell = [&](std::string_view set, auto... rest) {
      return SpellWith(set, op, kInt, kResult, kSet, rest...);
    };
    EXPECT_EQ(spell("OpenCL.std", kVloadn, 9, 9, 4), "i.ii.");
    EXPECT_EQ(spell("OpenCL.DebugInfo.100", kDebugLexicalBlock, 9, 9, 9, 9), "i.i..i");
    EXPECT_EQ(spell("NonSemantic.Shader.DebugInfo.100", kDebugLexicalBlock, 9, 9, 9, 9), "i.iiii");
    EXPECT_EQ(spell("NonSemantic.Future", 1000, 9, 9), "i.ii");
  }
}

TEST(Operands, WhatIsUnknownIsLeftUnexplained) {
  EXPECT_EQ(SpellWith("Vendor.future", Op::OpExtInst, kInt, kResult, kSet, 1, 9, 9), "i.??");
  EXPECT_EQ(SpellWith("OpenCL.std", Op::OpExtInst, kInt, kResult, kSet, 130, 9), "i.?");
  EXPECT_EQ(SpellCore(Op::OpExtInst, kInt, kResult, kSet, 1000, 9), "i.?");
  EXPECT_EQ(SpellCore(Op::OpExtInst, kInt, kResult, kNarrow, 1, 9), "i.?");
  EXPECT_EQ(SpellCore(Op{60'000}, 9, 9), "??");
  EXPECT_EQ(SpellCore(Op::OpDecorateId, 9, 60'000, 9), "i.?");
  EXPECT_EQ(SpellCore(Op::OpSpecConstantOp, kInt, kResult, 60'000, 9), ".?");
  EXPECT_EQ(SpellCore(Op::OpLoad, kInt, kResult, 9, 1U << 31, 9), "i.?");
  EXPECT_EQ(SpellCore(Op::OpIAdd, kInt, kResult, 9, 9, 9), "ii?");
}

TEST(Operands, TheCasesOfASwitchAreAsWideAsItsSelector) {
  EXPECT_EQ(SpellCore(Op::OpSwitch, kNarrow, 9, 0, 9, 1, 9, 2, 9), "ii.i.i.i");
  EXPECT_EQ(SpellCore(Op::OpSwitch, kWide, 9, 0, 0, 9, 1, 0, 9), "ii..i..i");
}

TEST(Operands, ASpecConstantOpHasTheOperandsOfItsOpcode) {
  EXPECT_EQ(SpellCore(Op::OpSpecConstantOp, kInt, kResult, Op::OpIAdd, 9, 9), ".ii");
  EXPECT_EQ(SpellCore(Op::OpSpecConstantOp, kInt, kResult, Op::OpVectorShuffle, 9, 9, 0, 1), ".ii..");
}

TEST(Operands, EnumerantsBringTheirParameters) {
  EXPECT_EQ(SpellCore(Op::OpDecorateId, 9, spv::Decoration::AlignmentId, 9), "i.i");
  EXPECT_EQ(SpellCore(Op::OpDecorate, 9, spv::Decoration::LinkageAttributes, "name", 0), "i....");
  EXPECT_EQ(SpellCore(Op::OpExecutionModeId, 9, spv::ExecutionMode::LocalSizeId, 9, 9, 9), "i.iii");
  EXPECT_EQ(SpellCore(Op::OpExecutionMode, 9, spv::ExecutionMode::LocalSize, 9, 9, 9), "i....");
  constexpr uint32_t kAlignedAndAvailable = 0x2 | 0x8, kVisible = 0x10;
  EXPECT_EQ(SpellCore(Op::OpCopyMemory, 9, 9, kAlignedAndAvailable, 4, 9, kVisible, 9), "ii..i.i");
}

TEST(Operands, RecentOpcodesAreKnown) {
  EXPECT_EQ(SpellCore(Op::OpCooperativeMatrixStoreKHR, 9, 9, 9, 9, spv::MemoryAccessMask::Aligned, 4),
            "iiii..");
  EXPECT_EQ(SpellCore(Op::OpUntypedVariableKHR, kInt, kResult, spv::StorageClass::Function, 9), ".i");
  EXPECT_EQ(spirv::OpcodeName(Op::OpGroupNonUniformQuadAllKHR), "OpGroupNonUniformQuadAllKHR");
  EXPECT_EQ(spirv::OpcodeName(Op{60'000}), "opcode 60000");
}

// How SPIRV-Tools would spell the last instruction of `words`, if it parses.
std::optional<std::string> SpellBySpirvTools(const std::vector<uint32_t>& words) {
  const auto spell = [](void* out, const spv_parsed_instruction_t* instruction) {
    std::string letters(instruction->num_words, '.');
    for (const spv_parsed_operand_t& operand : std::span(instruction->operands, instruction->num_operands)) {
      if (operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_SCOPE_ID ||
          operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID) {
        letters[operand.offset] = 'i';
      }
    }
    *static_cast<std::string*>(out) = letters.substr(spirv::InfoOf(Op{instruction->opcode}).first_operand());
    return SPV_SUCCESS;
  };
  std::string letters;
  tools::Diagnostic diagnostic;
  const spv_result_t result = spvBinaryParse(tools::ContextFor(SPV_ENV_UNIVERSAL_1_6), &letters, words.data(),
                                             words.size(), nullptr, spell, diagnostic.Receiver());
  return result == SPV_SUCCESS ? std::optional(letters) : std::nullopt;
}

struct Agreement {
  bool compared = false;
  // A SPIRV-Tools that is newer than our grammar can know an optional operand that we leave unexplained.
  bool knows_more_operands = false;
};

// Pads `start` to each length, and compares wherever SPIRV-Tools accepts it.
Agreement CompareWithSpirvTools(const spirv::Module& module, Op op, const std::vector<uint32_t>& start) {
  constexpr uint32_t kLongest = 20;
  Agreement agreement;
  for (uint32_t size = std::max<uint32_t>(spirv::InfoOf(op).min_words, start.size() + 1); size <= kLongest;
       ++size) {
    std::vector<uint32_t> words(module.words().begin(), module.words().end());
    const size_t offset = words.size();
    words.push_back(spirv::FirstWord(op, size));
    words.append_range(start);
    words.resize(offset + size, 1);  // 1 is an id, a mask's first bit and a value of most enumerations.
    const std::optional<std::string> expected = SpellBySpirvTools(words);
    if (!expected) continue;
    const std::string ours = Spell(module, spirv::Instruction(&words[offset]));
    // Only operands that follow a complete instruction may be new.
    const size_t explained = agreement.compared ? ours.find('?') : std::string::npos;
    EXPECT_EQ(ours.substr(0, explained), expected->substr(0, explained))
        << spirv::OpcodeName(op) << ' ' << testing::PrintToString(start);
    agreement.compared = true;
    agreement.knows_more_operands |= explained != std::string::npos;
  }
  return agreement;
}

TEST(Operands, SpirvToolsAgreesOnEveryOpcodeThatItKnows) {
  SampleModule sample = Importing("GLSL.std.450");
  const spirv::Module& module = sample.Read();
  int compared = 0;
  std::vector<std::string> grown;
  for (uint32_t opcode = 0; opcode < spv::OpCodeLimit; ++opcode) {
    const spirv::OpcodeInfo info = spirv::InfoOf(Op{opcode});
    // Intel has revised the operands of its FPGA instructions since the oldest SPIRV-Tools that we link.
    if (!info.known() || spirv::OpcodeName(Op{opcode}).ends_with("ALTERA")) continue;
    std::vector<uint32_t> start;
    if (info.has_type()) start.push_back(kInt);
    if (info.has_result()) start.push_back(kResult);
    const Agreement agreement = CompareWithSpirvTools(module, Op{opcode}, start);
    compared += agreement.compared;
    if (agreement.knows_more_operands) grown.emplace_back(spirv::OpcodeName(Op{opcode}));
  }
  EXPECT_GT(compared, 550);
  // A few instructions grow between releases. More would mean that our tables lose optional operands.
  EXPECT_LE(grown.size(), 3U) << testing::PrintToString(grown);
}

TEST(Operands, SpirvToolsAgreesOnEveryExtendedInstructionThatItKnows) {
  for (const char* set : {"GLSL.std.450", "OpenCL.std", "DebugInfo", "OpenCL.DebugInfo.100",
                          "SPV_AMD_gcn_shader", "SPV_AMD_shader_ballot", "SPV_AMD_shader_trinary_minmax",
                          "SPV_AMD_shader_explicit_vertex_parameter"}) {
    SCOPED_TRACE(set);
    SampleModule sample = Importing(set);
    const spirv::Module& module = sample.Read();
    int compared = 0;
    for (uint32_t number = 0; number < 256; ++number) {
      const Agreement agreement = CompareWithSpirvTools(module, Op::OpExtInst, {kInt, kResult, kSet, number});
      compared += agreement.compared;
      EXPECT_FALSE(agreement.knows_more_operands) << number;
    }
    EXPECT_GT(compared, 0);
  }
}

}  // namespace
}  // namespace spvs::test
