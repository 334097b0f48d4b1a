// What surrounds the graph: stages, versions, functions, dead blocks, debug information and controls.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "spv_structurize/structurize.h"
#include "structurizer/rewrite/lost_dominance.h"
#include "structurizer/rewrite/outline.h"
#include "support/round_trip.h"
#include "support/shader_text.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

using testing::_;
using testing::ElementsAre;

struct Stage {
  const char* model;
  const char* preamble;
  const char* modes;
  const char* ending;
};

// The ending is reached from before an irreducible loop and from inside it.
std::string StageText(const Stage& stage) {
  return fmt::format(R"(
    OpCapability Shader  {}
    OpMemoryModel Logical GLSL450
    OpEntryPoint {} %main "main"  {}
    %void = OpTypeVoid  %fn = OpTypeFunction %void  %bool = OpTypeBool  %uint = OpTypeInt 32 0
    %c0 = OpSpecConstantTrue %bool  %u1 = OpConstant %uint 1
    %main = OpFunction %void None %fn
    %entry = OpLabel  {}  %end = OpLabel  {}
    OpFunctionEnd)",
                     stage.preamble, stage.model, stage.modes,
                     Sketch("if end s; s: if a b; a: if end same; same: if b b; b: if a out; out: return"),
                     stage.ending);
}

constexpr const char* kOrigin = "OpExecutionMode %main OriginUpperLeft";
constexpr const char* kRays = R"(OpCapability RayTracingKHR OpExtension "SPV_KHR_ray_tracing")";
constexpr const char* kMeshes = R"(OpCapability MeshShadingEXT OpExtension "SPV_EXT_mesh_shader")";

TEST(WholeModules, EveryStageAndTerminator) {
  const Stage stages[] = {
      {"Vertex", "", "", "OpUnreachable"},
      {"TessellationControl", "OpCapability Tessellation", "OpExecutionMode %main OutputVertices 3",
       "OpReturn"},
      {"TessellationEvaluation", "OpCapability Tessellation", "OpExecutionMode %main Triangles", "OpReturn"},
      {"Geometry", "OpCapability Geometry",
       "OpExecutionMode %main InputPoints OpExecutionMode %main OutputPoints OpExecutionMode %main "
       "OutputVertices 1",
       "OpEmitVertex OpReturn"},
      {"Fragment", "", kOrigin, "OpKill"},
      {"Fragment", "", kOrigin, "OpTerminateInvocation"},
      {"Fragment", "OpCapability DemoteToHelperInvocation", kOrigin,
       "OpDemoteToHelperInvocation OpBranch %b"},
      {"RayGenerationKHR", kRays, "", "OpReturn"},
      {"AnyHitKHR", kRays, "", "OpIgnoreIntersectionKHR"},
      {"AnyHitKHR", kRays, "", "OpTerminateRayKHR"},
      {"TaskEXT", kMeshes, "OpExecutionMode %main LocalSize 1 1 1", "OpEmitMeshTasksEXT %u1 %u1 %u1"},
      {"MeshEXT", kMeshes,
       "OpExecutionMode %main LocalSize 1 1 1 OpExecutionMode %main OutputPoints "
       "OpExecutionMode %main OutputVertices 1 OpExecutionMode %main OutputPrimitivesEXT 1",
       "OpSetMeshOutputsEXT %u1 %u1 OpReturn"},
  };
  for (const Stage& stage : stages) {
    EXPECT_NO_THROW(CheckedStructurize(Assembler()(StageText(stage), SPV_ENV_VULKAN_1_3)))
        << stage.model << " " << stage.ending;
  }
}

TEST(WholeModules, EveryVersion) {
  for (const spv_target_env env :
       {SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
        SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6}) {
    const Words input = Assembler()(StageText({"Fragment", "", kOrigin, "OpKill"}), env);
    EXPECT_EQ(CheckedStructurize(input)[1], input[1]);
  }
}

TEST(WholeModules, SeveralFunctionsAndEntryPoints) {
  Shader shader{.declarations = "%fn_uint = OpTypeFunction %uint %uint",
                .body = "%r = OpFunctionCall %uint %count %x\n" +
                        Sketch("if a b; a: if b out; b: if a out; out: return"),
                .functions = R"(
                  %count = OpFunction %uint DontInline %fn_uint
                  %n = OpFunctionParameter %uint
                  %first = OpLabel  OpBranch %again
                  %again = OpLabel  %k = OpPhi %uint %n %first %half %more
                                    %small = OpULessThan %bool %k %u3
                                    OpBranchConditional %small %give %more
                  %more = OpLabel   %half = OpUDiv %uint %k %u2
                                    OpSwitch %half %again 5 %spin 7 %give
                  %spin = OpLabel   OpBranch %spin
                  %give = OpLabel   OpReturnValue %k
                  OpFunctionEnd
                  %other = OpFunction %void None %fn_void
                  %only = OpLabel  OpReturn
                  %dead = OpLabel  OpReturn
                  OpFunctionEnd)"};
  shader.entry_points = R"(OpEntryPoint Vertex %other "other" )" + shader.entry_points;
  Assembler id;
  const Outline input(id(shader)), output(CheckedStructurize(input.words()));
  EXPECT_EQ(output.FunctionWords(id["other"]), input.FunctionWords(id["other"]));
}

TEST(WholeModules, FunctionsWithoutBodies) {
  const Shader shader{.capabilities = "OpCapability Linkage",
                      .annotations = R"(OpDecorate %elsewhere LinkageAttributes "elsewhere" Import)",
                      .declarations = "%elsewhere = OpFunction %void None %fn_void OpFunctionEnd",
                      .body = Sketch("goto a; a: if a b; b: return")};
  EXPECT_EQ(Outline(CheckedStructurize(Assembler()(shader), Validator::kNone)).Count(Op::OpFunction), 2);
}

TEST(WholeModules, WideSwitchWithFallThroughOutOfOrder) {
  const Words output = CheckedStructurize(
      Assembler()(Shader{.capabilities = "OpCapability Int64",
                         .declarations = "%ulong = OpTypeInt 64 0  %spread = OpConstant %ulong 0x80000000",
                         .body = R"(
        %long = OpUConvert %ulong %x
        %key = OpIMul %ulong %long %spread
        OpSwitch %key %out 0x100000000 %second 0 %first 0x200000000 %second
        %second = OpLabel  %s = OpPhi %uint %u7 %entry %u9 %first
                           OpBranch %out
        %first = OpLabel   OpBranch %second
        %out = OpLabel     %r = OpPhi %uint %u1 %entry %s %second
                           OpStore %slot %r  OpReturn)"}));
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  Words results = RunOnCountingWords(*device, output);
  results.resize(7);
  EXPECT_THAT(results, ElementsAre(9, 1, 7, 1, 7, 1, 1));
}

TEST(WholeModules, DeadBlocksTakeTheirNamesAndDecorationsAlong) {
  Assembler id;
  const Outline output(
      CheckedStructurize(id(Shader{.capabilities = R"(OpExtension "SPV_GOOGLE_hlsl_functionality1")",
                                   .annotations = R"(OpName %dead "dead"  OpName %gone "gone"  OpName %v "v"
                        OpDecorate %gone NoContraction  OpDecorateString %gone UserSemantic "note"
                        OpDecorate %group RelaxedPrecision  %group = OpDecorationGroup
                        OpGroupDecorate %group %gone %v)",
                                   .body = R"(
        OpBranch %loop
        %dead = OpLabel  %gone = OpIAdd %uint %x %u1
                         OpBranchConditional %c0 %dead %loop
        %loop = OpLabel  %v = OpPhi %uint %x %entry %gone %dead %u1 %loop
                         OpBranchConditional %c1 %loop %out
        %out = OpLabel   OpReturn)"})));
  EXPECT_FALSE(output.Has(id["gone"]));
  EXPECT_THAT(output.All(Op::OpName), ElementsAre(ElementsAre(_, id["v"], _)));
  EXPECT_THAT(output.All(Op::OpGroupDecorate), ElementsAre(ElementsAre(_, id["group"], id["v"])));
}

// Compilers whose phis have an input for each edge name a switch's block once for each of its cases.
TEST(WholeModules, APhiMayRepeatAnInputButNotContradictIt) {
  const auto with_inputs = [](const std::string& inputs) {
    return Assembler()(Shader{.body = "OpSwitch %x %a 1 %b 2 %b  %a = OpLabel OpBranch %b  %b = OpLabel "
                                      "%v = OpPhi %uint %u0 %a " +
                                      inputs + " OpStore %slot %v OpReturn"});
  };
  EXPECT_NO_THROW(CheckedStructurize(with_inputs("%u1 %entry %u1 %entry")));
  EXPECT_THAT(Complaint(Structurize(with_inputs("%u1 %entry %u2 %entry"))),
              testing::HasSubstr("has two values"));
}

TEST(WholeModules, AnInstructionBetweenBlocksMayUseNoLocalValue) {
  const auto with_operand = [](const std::string& operand) {
    return Assembler()(
        Shader{.capabilities = R"(%set = OpExtInstImport "NonSemantic.Notes")",
               .body = "OpBranch %a  %note = OpExtInst %void %set 1 " + operand + "  %a = OpLabel OpReturn"});
  };
  EXPECT_EQ(Complaint(Structurize(with_operand("%u1"))), "");
  EXPECT_THAT(Complaint(Structurize(with_operand("%x"))), testing::HasSubstr("lies in no block"));
}

TEST(WholeModules, OnlyDebugInfosFunctionDefinitionLeavesAnEntryThatLoops) {
  const Shader shader{.capabilities = R"(OpExtension "SPV_KHR_non_semantic_info"
                                         %set = OpExtInstImport "NonSemantic.Notes")",
                      .body =
                          "%note = OpExtInst %void %set 101 %u1  OpBranchConditional %c0 %entry %out "
                          "%out = OpLabel OpReturn"};
  EXPECT_NO_THROW(CheckedStructurize(Assembler()(shader)));
}

TEST(WholeModules, BlocksOutOfOrder) {
  Assembler id;
  const Outline output(CheckedStructurize(
      id(Shader{.body = Sketch("goto h; m: return; b: goto m; a: goto m; h: merge m if a b")})));
  EXPECT_EQ(output.Count(Op::OpLabel), 5);
  EXPECT_THAT(output.MergeOperands(id["h"]), ElementsAre(id["m"], 0));
}

const Shader kWithDebugInfo{
    .capabilities = R"(OpExtension "SPV_KHR_non_semantic_info"
                       %info = OpExtInstImport "NonSemantic.Shader.DebugInfo.100")",
    .annotations = R"(%file = OpString "a.comp"  %name = OpString "main")",
    .declarations = R"(
      %u32 = OpConstant %uint 32
      %source = OpExtInst %void %info DebugSource %file
      %unit = OpExtInst %void %info DebugCompilationUnit %u1 %u4 %source %u2
      %signature = OpExtInst %void %info DebugTypeFunction %u3 %void
      %scope = OpExtInst %void %info DebugFunction %name %signature %source %u1 %u0 %unit %name %u3 %u1
      %number = OpExtInst %void %info DebugTypeBasic %name %u32 %u6 %u0
      %watched = OpExtInst %void %info DebugLocalVariable %name %number %source %u2 %u0 %scope %u4
      %as_is = OpExtInst %void %info DebugExpression)",
};

TEST(WholeModules, BranchToTheEntryBlock) {
  Shader shader = kWithDebugInfo;
  shader.variables = R"(OpLine %file 1 1
                        %count = OpVariable %ptr_local Function %u0
                        %definition = OpExtInst %void %info DebugFunctionDefinition %scope %main)";
  shader.body = R"(
    %old = OpLoad %uint %count
    %new = OpIAdd %uint %old %u2
    OpStore %count %new
    %more = OpULessThan %bool %new %x
    OpBranchConditional %more %entry %out
    %out = OpLabel  OpStore %slot %new  OpReturn)";
  Assembler id;
  const Outline input(id(shader)), output(CheckedStructurize(input.words()));
  EXPECT_EQ(output.BlockOf(id["definition"]), output.module().blocks()[0].label);
  for (const auto& [result, line] : input.Lines()) EXPECT_EQ(output.Lines().at(result), line) << result;
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  Words results = RunOnCountingWords(*device, output.words());
  results.resize(6);
  EXPECT_THAT(results, ElementsAre(2, 2, 2, 4, 4, 6));
}

TEST(WholeModules, DebugValuesOfWhatLostDominance) {
  Shader shader = kWithDebugInfo;
  shader.body = AcrossLoopExit(R"(%in_body = OpExtInst %void %info DebugScope %scope
                                  %value = OpIMul %uint %i %i
                                  %kept = OpExtInst %void %info DebugValue %watched %value %as_is)",
                               R"(%in_exit = OpExtInst %void %info DebugScope %scope
                                  %late = OpExtInst %void %info DebugValue %watched %value %as_is)");
  Assembler id;
  const Outline output(CheckedStructurize(id(shader)));
  for (const char* name : {"in_body", "kept", "in_exit"}) EXPECT_TRUE(output.Has(id[name])) << name;
}

TEST(WholeModules, InstructionsKeepTheirLines) {
  Shader shader = kWithDebugInfo;
  shader.body = R"(
    OpLine %file 1 1  OpBranchConditional %c0 %ping %pong
    %ping = OpLabel
    OpLine %file 2 1  %a = OpPhi %uint %u1 %entry %b %pong
    OpLine %file 3 1  %a2 = OpPhi %uint %u2 %entry %a3 %pong
                      %sum = OpIAdd %uint %a %a2
    OpLine %file 4 1  OpSwitch %sum %pong 9 %out 3 %ping2
    %ping2 = OpLabel  OpNoLine  OpBranch %pong
    %pong = OpLabel   %b = OpPhi %uint %x %entry %sum %ping %a %ping2
    OpLine %file 5 1  %a3 = OpIAdd %uint %b %u1
    OpLine %file 6 1  OpBranchConditional %c1 %ping %out
    %out = OpLabel    OpReturn)";
  const Outline input(Assembler()(shader)), output(CheckedStructurize(input.words()));
  for (const auto& [result, line] : input.Lines()) EXPECT_EQ(output.Lines().at(result), line) << result;
}

TEST(WholeModules, ControlsOutliveWrongMerges) {
  Assembler id;
  const Outline output(CheckedStructurize(id(Shader{.body = R"(
    OpBranch %outer
    %outer = OpLabel  OpLoopMerge %out %again DontUnroll|DependencyLength 3
                      OpBranch %inner
    %inner = OpLabel  OpLoopMerge %out %inner Unroll
                      OpBranch %test
    %test = OpLabel   OpSelectionMerge %out DontFlatten
                      OpBranchConditional %c0 %then %step 7 1
    %then = OpLabel   OpBranch %step
    %step = OpLabel   OpControlBarrier %u3 %u3 %u0
                      OpBranchConditional %c1 %inner %again
    %again = OpLabel  OpBranchConditional %c2 %outer %out
    %out = OpLabel    OpReturn)"})));
  EXPECT_THAT(output.LoopAround(id["outer"]), ElementsAre(_, _, 0xA, 3));
  EXPECT_THAT(output.LoopAround(id["inner"]), ElementsAre(_, _, 1));
  EXPECT_THAT(output.MergeOperands(id["test"]), ElementsAre(_, 2));
  EXPECT_THAT(output.All(Op::OpBranchConditional), testing::Contains(ElementsAre(_, id["c0"], _, _, 7, 1)));
}

TEST(WholeModules, WithoutFunctions) {
  const Words input = Assembler()("OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450");
  EXPECT_EQ(CheckedStructurize(input, Validator::kNone), input);
}

}  // namespace
}  // namespace spvs::test
