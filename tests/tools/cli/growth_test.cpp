// Large modules of the shapes on which SPIRV-Tools or the verifier could take quadratic time.
#include <fmt/core.h>

#include <set>

#include "cli/distinct_names.h"
#include "io/assembly.h"
#include "spirv/module.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::SizeIs;

// `text` once for each k below `count`, with k as {0} and k + 1 as {1}.
std::string Repeated(int count, std::string_view text) {
  std::string all;
  for (int k = 0; k < count; ++k) all += fmt::format(fmt::runtime(text), k, k + 1) + '\n';
  return all;
}

std::string Module(const std::string& preamble, const std::string& rest) {
  return "OpCapability Shader OpMemoryModel Logical GLSL450\n" + preamble + R"(
      %void = OpTypeVoid  %fn = OpTypeFunction %void  %bool = OpTypeBool  %uint = OpTypeInt 32 0
      %one = OpConstant %uint 1  %ptr = OpTypePointer Private %uint  %cell = OpVariable %ptr Private
      )" +
         rest;
}

const std::string kOneEntryPoint =
    R"(OpEntryPoint GLCompute %f0 "main" OpExecutionMode %f0 LocalSize 1 1 1 )";

std::string ChainOfCalls(int calls, const std::string& last_body = "") {
  return Repeated(calls,
                  "%f{0} = OpFunction %void None %fn %e{0} = OpLabel %r{0} = OpFunctionCall %void %f{1} "
                  "OpReturn OpFunctionEnd") +
         fmt::format("%f{} = OpFunction %void None %fn %last = OpLabel {} OpReturn OpFunctionEnd\n", calls,
                     last_body);
}

constexpr const char* kIllTyped = "%bad = OpFAdd %uint %one %one";

std::string ManyOfOneName(int count) {
  return Module(kOneEntryPoint + Repeated(count, "OpName %v{0} \"tmp\""),
                Repeated(count, "%k{0} = OpConstant %uint 7") +
                    ChainOfCalls(0, Repeated(count, "%v{0} = OpIAdd %uint %k{0} %one") +
                                        fmt::format("%bad = OpFAdd %uint %v0 %v{}", count - 1)));
}

TEST_F(Cli, QuotesAFaultAmongManyIdsOfOneName) {
  WriteBinary("in.spv", ManyOfOneName(3000));
  EXPECT_THAT(Run("in.spv -o out.spv"), Exits(2, "OpFAdd %uint %tmp %tmp_"));
}

// SPIRV-Tools settles a clash with a suffix of its own, and here would have to count up to it each time.
TEST(DistinctNames, LeaveSpirvToolsNoClashToSettle) {
  const std::vector<uint32_t> words = cli::WithDistinctNames(tools::Assemble(ManyOfOneName(50)));
  spirv::Module module;
  ASSERT_TRUE(module.Read(words));
  std::set<std::string> names;
  for (spirv::Id id = 1; id < module.id_count(); ++id) {
    const std::string description = module.Describe(id);
    if (description.contains("tmp")) names.insert(description.substr(description.find(' ')));
  }
  EXPECT_THAT(names, SizeIs(50));
  EXPECT_FALSE(tools::Disassemble(words, tools::IdStyle::kFriendlyNames).contains("%uint_7_"));
}

TEST_F(Cli, ValidatesAChainOfCallsOnlyWhileThatIsQuick) {
  Write("short.spvasm", Module(kOneEntryPoint, ChainOfCalls(300, kIllTyped)));
  Write("long.spvasm", Module(kOneEntryPoint, ChainOfCalls(10'000)));
  EXPECT_THAT(Run("short.spvasm -o out.spv"), Exits(2, "OpFAdd"));
  EXPECT_THAT(Run("long.spvasm -o out.spv"),
              Exits(0, "at 1 entry point and 10000 calls SPIRV-Tools would be slow"));
}

TEST_F(Cli, ValidatesEntryPointsOverSharedFunctionsOnlyWhileThatIsQuick) {
  const auto module = [](int count) {
    return Module(Repeated(count, "OpEntryPoint GLCompute %m{0} \"m{0}\"") +
                      Repeated(count, "OpExecutionMode %m{0} LocalSize 1 1 1"),
                  Repeated(count,
                           "%m{0} = OpFunction %void None %fn %b{0} = OpLabel "
                           "%c{0} = OpFunctionCall %void %f0 OpReturn OpFunctionEnd") +
                      ChainOfCalls(count / 2));
  };
  Write("few.spvasm", module(200));
  Write("many.spvasm", module(2000));
  EXPECT_THAT(Run("few.spvasm -o out.spv"), SucceedsQuietly());
  EXPECT_THAT(Run("many.spvasm -o out.spv"), Exits(0, "at 2000 entry points and 3000 calls"));
}

TEST_F(Cli, VerifiesALongGotoLadder) {
  constexpr int kRungs = 10'000;
  const std::string tests =
      Repeated(kRungs,
               "%t{0} = OpLabel %x{0} = OpLoad %uint %cell %c{0} = OpIEqual %bool %x{0} %one "
               "OpBranchConditional %c{0} %err{1} %t{1}");
  const std::string steps = Repeated(kRungs, "%err{1} = OpLabel OpStore %cell %one OpBranch %err{0}");
  WriteBinary("in.spv",
              Module(kOneEntryPoint, fmt::format("%f0 = OpFunction %void None %fn {} %t{} = OpLabel OpReturn "
                                                 "{} %err0 = OpLabel OpReturn OpFunctionEnd",
                                                 tests, kRungs, steps)));
  EXPECT_EQ(Run("in.spv -o out.spv").status, 0);
  EXPECT_THAT(Run("--check out.spv"), SucceedsQuietly());
}

}  // namespace
}  // namespace spvs::test
