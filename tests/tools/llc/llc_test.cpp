#include <fmt/core.h>

#include <algorithm>

#include "gpu/compute.h"
#include "io/load_module.h"
#include "probe/probe.h"
#include "support/outside.h"
#include "support/random_shader.h"
#include "support/trusted_device.h"
#include "tools/cli/cli_fixture.h"
#include "tools/llc/probe_ir.h"

namespace spvs::test {
namespace {

namespace fs = std::filesystem;
namespace probe = tools::probe;
using testing::HasSubstr;

constexpr uint32_t kLanes = 256;
constexpr const char* kLevels[] = {"-O0", "-O2"};
const probe::Graph kLoop = {{1}, {2, 3}, {1, 4}, {4}, {}};

class Llc : public Cli {
 protected:
  static Ran Compile(const std::string& arguments) { return Shell("spv-structurize-llc " + arguments); }

  // What in.ll leaves in a buffer of counting numbers.
  static std::vector<uint32_t> CompileAndRun(const std::string& level) {
    const Ran ran = Compile(level + " in.ll -o out.spv");
    EXPECT_THAT(ran, SucceedsQuietly());
    if (ran.status != 0) return {};
    EXPECT_TRUE(IsValid("out.spv", "vulkan1.3"));
    std::vector<uint32_t> cells = probe::CountingInputs(kLanes);
    tools::gpu::ComputeProgram(*TrustedDevice(), tools::LoadModule("out.spv"))
        .Run(cells, kLanes / probe::kWorkgroupSize);
    return cells;
  }

  static void ExpectRunsRight(const probe::Graph& graph, const std::string& level, bool hints) {
    Write("in.ll", ProbeIr(graph, hints));
    EXPECT_EQ(CompileAndRun(level), probe::Expected({graph}, probe::CountingInputs(kLanes)))
        << level << (hints ? " with hints" : "");
  }

  static void ExpectRefused(const std::string& ir, const std::string& message) {
    Write("in.ll", ir);
    Write("out.spv", "as it was");
    EXPECT_THAT(Compile("in.ll -o out.spv"), Exits(1, "error: in.ll: " + message));
    EXPECT_EQ(Read("out.spv"), "as it was");
  }
};

TEST_F(Llc, RealGraphsRunRight) {
  const std::optional<fs::path> folder = SharedPath("graphs");
  if (!folder) GTEST_SKIP() << kNoSharedData;
  if (!TrustedDevice()) GTEST_SKIP() << kNoTrustedDevice;
  std::vector<std::string> names = FilesIn(*folder);
  std::erase_if(names, [](const std::string& name) { return !name.ends_with(".cfg"); });
  ASSERT_FALSE(names.empty());
  const bool runs_all = Rounds(1) > 1;
  for (size_t i = 0; i < names.size(); i += runs_all ? 1 : 10) {
    SCOPED_TRACE(names[i]);
    const probe::Graph graph = probe::ReadGraph(*folder / names[i]);
    if (!runs_all && graph.size() > 100) continue;  // Lavapipe takes seconds to compile these.
    for (const char* level : kLevels) ExpectRunsRight(graph, level, false);
    ExpectRunsRight(graph, "-O2", true);
  }
}

TEST_F(Llc, IrreducibleLoopInsideAnotherRunsRight) {
  if (!TrustedDevice()) GTEST_SKIP() << kNoTrustedDevice;
  const probe::Graph graph = {{1}, {2, 3}, {3, 5}, {2, 4, 6}, {1, 7}, {1, 6}, {7, 8}, {8}, {}};
  for (const char* level : kLevels) {
    for (const bool hints : {false, true}) ExpectRunsRight(graph, level, hints);
  }
}

TEST_F(Llc, LoopMetadataBecomesLoopControl) {
  const auto with = [](const std::string& request) {
    Write("in.ll", Replaced(ProbeIr(kLoop, true), "disable\"", request));
    const Ran ran = Compile("in.ll --emit=spvasm");
    EXPECT_THAT(ran, SucceedsQuietly());
    return ran.out;
  };
  EXPECT_THAT(with("disable\""), HasSubstr(" DontUnroll\n"));
  EXPECT_THAT(with("enable\""), HasSubstr(" Unroll\n"));
  EXPECT_THAT(with("full\""), HasSubstr(" Unroll\n"));
  EXPECT_THAT(with("count\", i32 1"), HasSubstr(" DontUnroll\n"));
  EXPECT_THAT(with("count\", i32 4"), HasSubstr(" PartialCount 4\n"));
}

TEST_F(Llc, EndlessLoopKeepsItsControl) {
  Write("in.ll", Replaced(ProbeIr({{1}, {}}, true), "ret void",
                          "br label %spin\nspin:\nstore i32 %lane, ptr addrspace(11) %cell\n"
                          "br label %spin, !llvm.loop !0"));
  EXPECT_THAT(Compile("in.ll --emit=spvasm").out, HasSubstr(" DontUnroll\n"));
}

TEST_F(Llc, TextBitcodeAndPipesGiveTheSameModule) {
  Write("in.ll", ProbeIr(kLoop));
  ASSERT_THAT(Compile("in.ll -o text.spv"), SucceedsQuietly());
  EXPECT_TRUE(IsValid("text.spv", "vulkan1.3"));
  EXPECT_EQ(Compile("- -o - < in.ll").out, Read("text.spv"));
  Write("marked.ll", "\xEF\xBB\xBF" + ProbeIr(kLoop));
  EXPECT_EQ(Compile("marked.ll -o -").out, Read("text.spv"));
  ASSERT_THAT(Shell(SPVS_LLVM_BIN "/llvm-as in.ll -o in.bc"), SucceedsQuietly());
  EXPECT_EQ(Compile("in.bc -o -").out, Read("text.spv"));
  ExpectRefused(Read("in.bc").substr(0, 200), "damaged LLVM bitcode: ");
}

TEST_F(Llc, TripleOnTheCommandLineOutranksTheModules) {
  Write("in.ll", ProbeIr(kLoop));
  ASSERT_THAT(Compile("in.ll --mtriple spirv1.5-unknown-vulkan1.2-compute -o out.spv"), SucceedsQuietly());
  EXPECT_TRUE(IsValid("out.spv", "vulkan1.2"));
}

TEST_F(Llc, BadInputIsRefusedWithPlaceAndCause) {
  const std::string good = ProbeIr(kLoop);
  ExpectRefused("", "the file is empty");
  ExpectRefused("\n  float4 main() {}", "line 2, column 3: not LLVM IR: expected top-level entity");
  ExpectRefused(Replaced(good, "%steps.in0, 1", "%steps4, 1"),
                "invalid LLVM IR in @main: Instruction does not dominate all uses");
  ExpectRefused(Replaced(good, "spirv1.6-unknown-vulkan1.3-compute", "spirv64-unknown-unknown"),
                "the target triple is 'spirv64-unknown-unknown', but must be SPIR-V for Vulkan");
  ExpectRefused(good.substr(0, good.find("define")), "the module defines no function");
  ExpectRefused(
      Replaced(Replaced(good, "binding(i32 0", "binding(i32 %set"), "b0:", "b0: %set = add i32 0, 0"),
      "in @main, a resource's set or binding is not a constant");
  WriteBinary("search.spv", Read("search.spvasm"));
  ExpectRefused(Read("search.spv"), "this is SPIR-V, not LLVM IR");
}

TEST_F(Llc, WhatStopsLlvmIsAnOrdinaryFailure) {
  const std::string good = ProbeIr(kLoop);
  ExpectRefused(Replaced(good, "\"compute\"", "\"geometry\""), "LLVM cannot compile this: ");
  ExpectRefused(Replaced(good, "\"compute\"", "\"no such stage\""), "LLVM c");
}

TEST_F(Llc, BadCommandLinesAreRefused) {
  Write("in.ll", ProbeIr(kLoop));
  EXPECT_THAT(Compile("in.ll"), Exits(1, "no output is named"));
  EXPECT_THAT(Compile("missing.ll -o out.spv"), Exits(1, "error: missing.ll: "));
  EXPECT_THAT(Compile("in.ll -O7 -o out.spv"), Exits(1, "-O: expected 0 to 3, not '7'"));
  EXPECT_THAT(Compile("in.ll in.ll -o out/"), Exits(1, "one input file at a time"));
  EXPECT_THAT(Compile("in.ll --spirv-ext=+SPV_none -o out.spv"), Exits(1, "LLVM does not take --spirv-ext"));
  EXPECT_THAT(Compile("in.ll --spirv-ext=+SPV_KHR_float_controls -o out.spv"), SucceedsQuietly());
  EXPECT_THAT(Compile("in.ll -o in.ll"), Exits(1, "would destroy an input"));
  EXPECT_EQ(Read("in.ll"), ProbeIr(kLoop));
}

TEST_F(Llc, FaultOutsideControlFlowGivesStatusTwo) {
  Write("in.ll", Replaced(ProbeIr(kLoop), "\"hlsl.numthreads\"=\"64,1,1\"", ""));
  EXPECT_THAT(Compile("in.ll -o out.spv"), Exits(2, "LocalSize"));
  EXPECT_TRUE(fs::exists("out.spv"));
}

class LlcHlsl : public Llc {
 protected:
  void SetUp() override {
    Llc::SetUp();
    if (!fs::exists(SPVS_LLVM_BIN "/clang")) GTEST_SKIP() << "clang-22 is not installed";
    if (!TrustedDevice()) GTEST_SKIP() << kNoTrustedDevice;
  }

  // `name` counts from the folder of this file's shaders.
  static void ExpectResults(const std::string& name, const std::function<uint32_t(uint32_t)>& result) {
    std::vector<uint32_t> expected = probe::CountingInputs(kLanes);
    std::ranges::transform(expected, expected.begin(), result);
    for (const char* clang_level : {"-O1", "-O3"}) {
      ASSERT_THAT(
          Shell(fmt::format("{}/clang -cc1 -triple spirv1.6-unknown-vulkan1.3-compute -x hlsl "
                            "-hlsl-entry main -w {} -emit-llvm '{}/tests/tools/llc/hlsl/{}.hlsl' -o in.ll",
                            SPVS_LLVM_BIN, clang_level, SPVS_SOURCE_DIR, name)),
          SucceedsQuietly());
      for (const char* level : kLevels) {
        EXPECT_EQ(CompileAndRun(level), expected) << "clang " << clang_level << ", then " << level;
      }
    }
  }

  // The lanes of the subgroup of `lane` for which `place` gives what it does for `lane`.
  static uint32_t Together(uint32_t lane, const std::function<uint32_t(uint32_t)>& place) {
    const uint32_t size = TrustedDevice()->info().ballot_lanes;
    uint32_t count = 0;
    for (uint32_t i = 0; i < size; ++i) count += place(lane - lane % size + i) == place(lane);
    return count;
  }

  // What MEET of common.hlsli gives.
  static uint32_t Meet(uint32_t lane, const std::function<uint32_t(uint32_t)>& place) {
    return place(lane) * 100 + Together(lane, place);
  }
};

TEST_F(LlcHlsl, WaveOperationInABreakBlockSeesOnlyItsIteration) {
  const auto iteration = [](uint32_t x) {
    uint32_t i = 0;
    while (i != x % 4 && 1000 / (x + i + 1) != x * x + 1) ++i;
    return i;
  };
  ExpectResults("../../../data/faults/wave_in_break_block",
                [&](uint32_t x) { return Together(x, iteration); });
  EXPECT_THAT(Compile("in.ll --emit=spvasm").out, HasSubstr(" DontUnroll\n"));
}

TEST_F(LlcHlsl, BreakAndReturnEachKeepTheirLanes) {
  ExpectResults("break_and_return", [](uint32_t lane) {
    if (lane % 3 == 2) return Meet(lane, [](uint32_t x) { return x % 3 == 0 ? 0 : 30; });
    return Meet(lane, [](uint32_t x) { return 10 + x % 3 * 10 + x % 2 + (x % 3 == 2 ? 50 : 0); });
  });
}

TEST_F(LlcHlsl, LanesRejoinInTheMiddleOfABlock) {
  ExpectResults("break_then_rejoin", [](uint32_t lane) {
    if (lane % 8 >= 5) return Meet(lane, [](uint32_t) { return 30; });
    return Meet(lane, [](uint32_t x) { return x % 4 == 0 ? 1 : 2; });
  });
}

TEST_F(LlcHlsl, ReturnFromTwoLoopsKeepsBothIterations) {
  const auto place = [](uint32_t x) { return x % 8 < 7 ? x % 2 * 10 + x / 4 % 2 : 30; };
  ExpectResults("nested_return", [&](uint32_t lane) { return Meet(lane, place); });
}

TEST_F(LlcHlsl, LoopInABreakBlockStaysInItsIteration) {
  const auto place = [](uint32_t x) { return x % 2 * 10 + x / 4 % 2; };
  ExpectResults("loop_in_break", [&](uint32_t lane) { return Meet(lane, place); });
}

TEST_F(LlcHlsl, CasesThatReturnKeepTheirLanes) {
  const auto place = [](uint32_t x) {
    for (uint32_t i = 0;; ++i) {
      const uint32_t label = (x + i) % 5;
      if (label == 1 && x % 2 == 1) return 10 + i;
      if (label >= 3) return (label - 1) * 10 + i;
    }
  };
  ExpectResults("switch_in_loop", [&](uint32_t lane) { return Meet(lane, place); });
}

TEST_F(LlcHlsl, PointerIsComputedAgainAfterTheMerge) {
  const auto place = [](uint32_t x) { return x % 8 < 6 ? x % 2 : 30; };
  ExpectResults("pointer_past_merge", [&](uint32_t lane) { return Meet(lane, place); });
}

TEST_F(LlcHlsl, BranchAttributesSurvive) {
  ExpectResults("branch_hints", [](uint32_t lane) {
    if (lane % 4 == 1) return Meet(lane, [](uint32_t x) { return x % 4 == 1 ? 2 : 0; });
    return lane % 4 == 0 ? 0 : Meet(lane, [](uint32_t x) { return x % 4 != 0 ? 1 : 0; });
  });
  EXPECT_THAT(Compile("in.ll --emit=spvasm").out,
              testing::AllOf(HasSubstr(" Flatten\n"), HasSubstr(" DontFlatten\n")));
}

TEST_F(LlcHlsl, AllLanesMeetAfterALoopThatAWaveOperationEnds) {
  ExpectResults("after_wave_loop", [](uint32_t lane) { return Meet(lane, [](uint32_t) { return 1; }); });
}

TEST_F(LlcHlsl, AHintOnASwitchDoesNotKeepLanesApart) {
  ExpectResults("hinted_switch", [](uint32_t lane) {
    return lane % 4 == 1 ? 0 : Meet(lane, [](uint32_t x) { return x % 4 != 1 ? 1 : 0; });
  });
}

TEST_F(LlcHlsl, LoopAttributesSurvive) {
  ExpectResults("unroll", [](uint32_t x) {
    uint32_t sum = 0;
    for (const uint32_t factor : {3, 5}) {
      for (uint32_t i = 0; i < x; ++i) sum = sum * factor + i;
    }
    return sum;
  });
  EXPECT_THAT(Compile("in.ll --emit=spvasm").out,
              testing::AllOf(HasSubstr(" Unroll\n"), HasSubstr(" DontUnroll\n")));
}

}  // namespace
}  // namespace spvs::test
