// Functions that are large or wide enough to meet SPIR-V's limits, or to tempt quadratic growth.

#include <gtest/gtest.h>

#include "base/message.h"
#include "probe/families.h"
#include "probe/probe.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"
#include "support/round_trip.h"
#include "support/shader_text.h"

namespace spvs::test {
namespace {

namespace probe = tools::probe;

size_t Count(const Words& module, spv::Op wanted) {
  size_t count = 0;
  EditInstructions(module, [&](spv::Op op, Words&) { count += op == wanted; });
  return count;
}

TEST(Scale, EveryFamilyAtAHundredThousandBlocks) {
  Structurizer structurizer;
  Words output;
  for (const std::string_view family : probe::FamilyNames()) {
    const Words input = probe::BuildShader({probe::Generate(family, 100'000, 1)});
    ASSERT_EQ(Complaint(structurizer.Run(input, output)), "") << family;
    EXPECT_LT(output.size(), 3 * input.size()) << family;
    EXPECT_EQ(Complaint(Check(output)), "") << family;
  }
}

// Blocks that each may skip the next, and so each get a guard. The last is %r<count>.
std::string Ladder(uint32_t count) {
  std::string text;
  for (uint32_t rung = 0; rung < count; ++rung) {
    text += Concat("%r", rung, " = OpLabel\nOpBranchConditional %c1 %r", rung + 1, " %r",
                   std::min(rung + 2, count), "\n");
  }
  return text + Concat("%r", count, " = OpLabel\n");
}

TEST(Scale, ManyPhisPassManyGuardsInVariables) {
  constexpr uint32_t kSize = 400;
  Shader shader;
  shader.body = "OpBranchConditional %c0 %fork %r1\n%fork = OpLabel\n";
  std::string phis, uses;
  for (uint32_t value = 0; value < kSize; ++value) {
    shader.body += Concat("%v", value, " = OpIAdd %uint %x %u1\n");
    phis += Concat("%p", value, " = OpPhi %uint %v", value, " %fork %x %r", kSize, "\n");
    uses += Concat("OpStore %slot %p", value, "\n");
  }
  shader.body += Concat("OpBranchConditional %c2 %r0 %end\n", Ladder(kSize),
                        "OpBranch %end\n%end = OpLabel\n", phis, uses, "OpReturn\n");
  const Words input = Assembler()(shader);
  const Words output = CheckedStructurize(input, Validator::kNone);
  EXPECT_LT(output.size(), 6 * input.size());
  EXPECT_GT(Count(output, spv::Op::OpVariable), Count(input, spv::Op::OpVariable));
}

TEST(Scale, ValuesFromEveryLevelOfAFlattenedNestGrowLinearly) {
  constexpr uint32_t kDepth = 2'000;
  Shader shader;
  std::string feet;
  for (uint32_t level = 0; level < kDepth; ++level) {
    shader.body += Concat("%v", level, " = OpIAdd %uint %x %u1\nOpBranchConditional %c0 %h", level, " %f",
                          level, "\n%h", level, " = OpLabel\n");
    feet = Concat("OpBranch %f", level, "\n%f", level, " = OpLabel\nOpStore %slot %v", level, "\n", feet);
  }
  for (uint32_t level = 0; level < kDepth; ++level) shader.body += Concat("OpStore %slot %v", level, "\n");
  shader.body += feet + "OpReturn\n";
  const Words input = Assembler()(shader);
  EXPECT_LT(CheckedStructurize(input, Validator::kNone).size(), 12 * input.size());
}

// Loops in a row, each with an exit that leaves the function and one that goes on. `in_loop` ends up between
// the two exits of each, and `after_loop` follows each. Both get the number of their loop.
std::string TwoExitLoops(uint32_t count, const auto& in_loop, const auto& after_loop) {
  std::string text;
  for (uint32_t loop = 0; loop < count; ++loop) {
    text +=
        Concat("OpBranch %h", loop, "\n%h", loop, " = OpLabel\nOpBranchConditional %c0 %quit", loop, " %b",
               loop, "\n%quit", loop, " = OpLabel\nOpControlBarrier %u2 %u2 %u0\nOpBranch %end\n%b", loop,
               " = OpLabel\n", in_loop(loop), "OpBranchConditional %c1 %e", loop, " %h", loop, "\n%e", loop,
               " = OpLabel\nOpControlBarrier %u2 %u2 %u0\n", after_loop(loop));
  }
  return text + "OpBranch %end\n%end = OpLabel\nOpReturn\n";
}

// Growth is near-linear if ten times the input gives an output that is hardly larger in proportion.
void ExpectLinearGrowth(const auto& shader_of_size) {
  const auto growth = [&](uint32_t size, Validator validator) {
    const Words input = Assembler()(shader_of_size(size));
    return static_cast<double>(CheckedStructurize(input, validator).size()) /
           static_cast<double>(input.size());
  };
  const double small = growth(200, Validator::kSpirvTools), large = growth(2'000, Validator::kNone);
  EXPECT_LT(large, 1.25 * small);
  EXPECT_LT(large, 8);
}

TEST(Scale, BufferAddressesAcrossLoopsInARowGrowLinearly) {
  ExpectLinearGrowth([](uint32_t size) {
    const auto define = [](uint32_t loop) {
      return Concat("%a", loop, " = OpConvertUToPtr %address %long\n");
    };
    const auto use_all_at_last = [&](uint32_t loop) {
      std::string uses;
      for (uint32_t each = 0; loop + 1 == size && each < size; ++each)
        uses += Concat("OpStore %a", each, " %x Aligned 4\n");
      return uses;
    };
    return Shader{
        .capabilities = R"(OpCapability PhysicalStorageBufferAddresses OpCapability Int64
                           OpExtension "SPV_KHR_physical_storage_buffer")",
        .memory_model = "OpMemoryModel PhysicalStorageBuffer64 GLSL450",
        .declarations = "%ulong = OpTypeInt 64 0  %address = OpTypePointer PhysicalStorageBuffer %uint",
        .body = "%long = OpUConvert %ulong %x\n" + TwoExitLoops(size, define, use_all_at_last)};
  });
}

TEST(Scale, AChainOfPointersUsedInAsManyBlocksGrowsLinearly) {
  for (const char* link :
       {"OpCopyObject %ptr_word", "OpAccessChain %ptr_word", "OpSelect %ptr_word %c2 %slot"}) {
    SCOPED_TRACE(link);
    ExpectLinearGrowth([&](uint32_t size) {
      const auto define_all_at_first = [&](uint32_t loop) {
        std::string chain = loop == 0 ? "%p0 = OpAccessChain %ptr_word %buf %u0 %x\n" : "";
        for (uint32_t each = 0; loop == 0 && each < size; ++each)
          chain += Concat("%p", each + 1, " = ", link, " %p", each, "\n");
        return chain;
      };
      const auto use = [&](uint32_t loop) { return Concat("OpStore %p", size - loop, " %x\n"); };
      return Shader{.capabilities = "OpCapability VariablePointersStorageBuffer",
                    .body = TwoExitLoops(size, define_all_at_first, use)};
    });
  }
}

TEST(Scale, ALoopWithMoreBreaksThanAPhiHasRoomFor) {
  constexpr uint32_t kBreaks = 33'000;
  Shader shader;
  shader.body = "OpBranch %b0\n";
  for (uint32_t block = 0; block < kBreaks; ++block) {
    shader.body += Concat("%b", block, " = OpLabel\nOpBranchConditional %c0 %exit", block % 2, " %b",
                          (block + 1) % kBreaks, "\n");
  }
  shader.body +=
      "%exit0 = OpLabel\nOpControlBarrier %u2 %u2 %u0\nOpReturn\n%exit1 = OpLabel\nOpStore %slot "
      "%u1\nOpReturn\n";
  const Words input = Assembler()(shader);
  const Words output = CheckedStructurize(input, Validator::kNone);
  EXPECT_EQ(Count(output, spv::Op::OpVariable), Count(input, spv::Op::OpVariable) + 1);
}

// Declared loops around a chain of blocks. The chain dominates every merge, and no continue target.
Words ChainInNest(uint32_t depth, uint32_t length) {
  std::string sketch = "if a b; a: goto join; b: goto join; join: goto h0;";
  for (uint32_t level = 0; level < depth; ++level)
    sketch += Concat("h", level, ": loop m", level, " k", level, " if h", level + 1, " k", level, ";");
  for (uint32_t block = depth; block < depth + length; ++block)
    sketch += Concat("h", block, ": goto h", block + 1, ";");
  sketch += Concat("h", depth + length, ": goto m", depth, ";");
  for (uint32_t level = depth; level-- > 0;)
    sketch += Concat("m", level + 1, ": if m", level, " k", level, "; k", level, ": goto h", level, ";");
  return Assembler()(Shader{.body = Sketch(sketch + "m0: return")});
}

// The dominators of the outer joins are found by leaping over the chain.
TEST(Scale, ALongBodyInADeepNest) {
  const Words input = ChainInNest(100, 2'000);
  Words output;
  ASSERT_EQ(Complaint(Structurizer().Run(input, output)), "");
  EXPECT_EQ(Complaint(CheckRewrite(input, output)), "");
  EXPECT_EQ(Complaint(Verify(input, output)), "");
}

TEST(Structurizer, GivesTheSameWordsWithFreshOrUsedMemoryAndInPlace) {
  Structurizer used;
  for (const std::string_view family : probe::FamilyNames()) {
    Words words = probe::BuildShader({probe::Generate(family, 200, 2), /*live_values=*/3});
    const Words fresh = *Structurize(words);
    ASSERT_EQ(Complaint(used.Run(words, words)), "");
    EXPECT_EQ(words, fresh) << family;
  }
}

}  // namespace
}  // namespace spvs::test
