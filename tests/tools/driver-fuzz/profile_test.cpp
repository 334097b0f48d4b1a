#include <set>

#include "driver-fuzz/device_lock.h"
#include "driver-fuzz/extensions.h"
#include "driver-fuzz/partner.h"
#include "io/assembly.h"
#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "probe/form.h"
#include "probe/interpreter.h"
#include "tools/driver-fuzz/fuzzer_fixture.h"

namespace spvs::tools::fuzz {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr const char* kVertexShader = R"(
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint Vertex %main "transform" %matrix %flags
  OpDecorate %matrix Location 2
  OpDecorate %flags Location 1
  OpDecorate %flags Component 2
  OpDecorate %samplers DescriptorSet 1
  OpDecorate %samplers Binding 5
  OpDecorate %unused DescriptorSet 3
  OpDecorate %unused Binding 0
  %void = OpTypeVoid
  %signature = OpTypeFunction %void
  %float = OpTypeFloat 32
  %int = OpTypeInt 32 1
  %three = OpConstant %int 3
  %vec3 = OpTypeVector %float 3
  %mat2x3 = OpTypeMatrix %vec3 2
  %sampler = OpTypeSampler
  %array = OpTypeArray %sampler %three
  %in = OpTypePointer Input %mat2x3
  %out = OpTypePointer Output %int
  %uniform = OpTypePointer UniformConstant %array
  %matrix = OpVariable %in Input
  %flags = OpVariable %out Output
  %samplers = OpVariable %uniform UniformConstant
  %unused = OpVariable %uniform UniformConstant
  %main = OpFunction %void None %signature
  %entry = OpLabel
  %copy = OpCopyObject %uniform %samplers
  OpStore %flags %three
  OpReturn
  OpFunctionEnd)";

TEST(Reflect, FindsSlotsAndTheResourcesInUse) {
  const Needs needs = Reflect(Assemble(kVertexShader), "");
  EXPECT_EQ(needs.entry_point, "transform");
  EXPECT_THAT(needs.inputs, testing::ElementsAre(testing::FieldsAre(2, 0, Slot::Kind::kFloat, 32, 3),
                                                 testing::FieldsAre(3, 0, Slot::Kind::kFloat, 32, 3)));
  EXPECT_THAT(needs.outputs, testing::ElementsAre(testing::FieldsAre(1, 2, Slot::Kind::kSigned, 32, 1)));
  ASSERT_EQ(needs.sets.size(), 2);
  EXPECT_THAT(needs.sets[1], testing::ElementsAre(testing::FieldsAre(5, VK_DESCRIPTOR_TYPE_SAMPLER, 3,
                                                                     VK_SHADER_STAGE_VERTEX_BIT, nullptr)));
  EXPECT_THROW(Reflect(Assemble(kVertexShader), "other"), Failure);
}

TEST(Reflect, PartsResourcesOfTwoKindsThatShareABinding) {
  std::string text = kVertexShader;
  const auto insert = [&](const char* before, const char* lines) { text.insert(text.find(before), lines); };
  insert("%void =", "OpDecorate %image DescriptorSet 1\nOpDecorate %image Binding 5\n");
  insert("%main =", R"(%texture = OpTypeImage %float 2D 0 0 0 1 Unknown
                       %pointer = OpTypePointer UniformConstant %texture
                       %image = OpVariable %pointer UniformConstant
                    )");
  insert("OpReturn", "%loaded = OpLoad %texture %image\n");
  const Needs needs = Reflect(Assemble(text), "");
  ASSERT_EQ(needs.sets.at(1).size(), 2);
  EXPECT_EQ(needs.sets[1][1].binding, 6);
  EXPECT_THAT(Disassemble(needs.module), HasSubstr("Binding 6"));
}

TEST(Partner, IsValidForEveryKindOfSlot) {
  std::vector<Slot> slots;
  for (const Slot::Kind kind : {Slot::Kind::kFloat, Slot::Kind::kSigned, Slot::Kind::kUnsigned}) {
    for (const uint32_t bits : {16, 32, 64}) {
      for (const uint32_t count : {1, 4}) {
        slots.push_back({static_cast<uint32_t>(2 * slots.size()), 0, kind, bits, count});
      }
    }
  }
  EXPECT_EQ(Validate(VertexShaderWriting(slots)), std::nullopt);
  EXPECT_EQ(Validate(FragmentShaderReading(slots)), std::nullopt);
}

class Profile : public FuzzerTest {
 protected:
  void SetUp() override {
    const probe::Graph graph{{1, 2}, {2, 3}, {3, 4}, {4}, {}};
    WriteFile(Path("bare.spv"), BuildShader(probe::Probe{graph}));
    WriteFile(Path("flow.spv"), probe::Lower({graph}, {probe::Lowering::kFlow}));
    WriteFile(Path("switch.spv"), probe::Lower({graph}, {probe::Lowering::kDispatcher}));
    WriteFile(Path("pixel.spv"), probe::Lower({.graph = graph, .stage = probe::Stage::kFragment}, {}));
    WriteFile(Path("vertex.spvasm"), kVertexShader);
  }
};

TEST_F(Profile, GoesOnPastACrash) {
  EXPECT_EQ(WithStandIn("crash", {"profile", Path("switch.spv"), Path("flow.spv")}), 1);
  EXPECT_THAT(printed, ContainsRegex("Compile time, ms +failed +1.0\n"));
  EXPECT_THAT(printed, ContainsRegex("Words +- +[0-9]+\n"));
  EXPECT_THAT(printed, HasSubstr("switch.spv: the driver ended with SIGABRT"));
}

TEST_F(Profile, MeasuresMemory) {
  ASSERT_EQ(WithStandIn("greedy", {"profile", "--json", Path("switch.spv"), Path("flow.spv")}), 0);
  const auto columns = nlohmann::json::parse(printed);
  EXPECT_GT(columns[0]["memory_mb"], 95);
  EXPECT_LT(columns[1]["memory_mb"], 20);
}

TEST_F(Profile, WhenWarmOpensTheDeviceOnceAndLeavesMemoryOut) {
  ASSERT_EQ(Fuzzer({"profile", "--json", "--warm", Path("switch.spv"), Path("flow.spv"), "--worker",
                    SPVS_STAND_IN, "", "log=" + Path("log")}),
            0)
      << printed;
  const std::string log = ReadTextFile(Path("log"));
  EXPECT_THAT(log, testing::StartsWith("open"));
  EXPECT_EQ(log.rfind("open"), 0);
  const auto columns = nlohmann::json::parse(printed);
  ASSERT_EQ(columns.size(), 2);
  EXPECT_EQ(columns[1].at("compile_ms"), 1);
  EXPECT_FALSE(columns[1].contains("memory_mb"));
}

TEST_F(Profile, KeepsInvalidModulesFromTheDriver) {
  EXPECT_EQ(WithStandIn("", {"profile", Path("flow.spv"), Path("bare.spv")}), 2);
  EXPECT_THAT(printed, HasSubstr("bare.spv: the validator refuses"));
}

TEST_F(Profile, CompilesWhatMayOnlyBeNewerThanTheValidator) {
  WriteFile(Path("new.spvasm"), std::string("OpCapability Kernel\n") + kVertexShader);
  EXPECT_EQ(WithStandIn("", {"profile", Path("new.spvasm")}), 0);
  EXPECT_THAT(printed, HasSubstr("new.spvasm: invalid, or newer than the validator"));
}

TEST_F(Profile, NamesTheFileThatItCannotUse) {
  EXPECT_EQ(WithStandIn("", {"profile", "--entry", "other", Path("flow.spv")}), 2);
  EXPECT_THAT(printed, HasSubstr("flow.spv: the module has no"));
  std::filesystem::resize_file(Path("flow.spv"), 4);
  EXPECT_EQ(WithStandIn("", {"profile", Path("flow.spv")}), 2);
  EXPECT_THAT(printed, HasSubstr("flow.spv: word 1"));
}

TEST_F(Profile, ComparesOrdersOfTheSameBlocks) {
  ASSERT_EQ(WithStandIn("", {"profile", "--json", "--repeat", "1", "--orders", "4", "--save-orders",
                             Path("orders"), Path("switch.spv")}),
            0)
      << printed;
  const auto columns = nlohmann::json::parse(printed);
  ASSERT_EQ(columns.size(), 4);
  const std::vector<uint32_t> inputs = probe::CountingInputs(64);
  std::set<std::vector<uint32_t>> modules;
  for (int order = 1; order <= 4; ++order) {
    EXPECT_EQ(columns[order - 1]["order"], order);
    const std::vector<uint32_t> module = LoadModule(Path(fmt::format("orders/{}-switch.spv", order)));
    EXPECT_EQ(Validate(module), std::nullopt);
    EXPECT_EQ(probe::Interpret(module, inputs), probe::Interpret(LoadModule(Path("switch.spv")), inputs));
    modules.insert(module);
  }
  EXPECT_EQ(modules.size(), 4);

  ASSERT_EQ(WithStandIn("", {"profile", "--json", "--orders", "4", Path("vertex.spvasm")}), 0);
  EXPECT_EQ(nlohmann::json::parse(printed).size(), 1);  // One block has one order.
}

TEST_F(Profile, WritesListingsUnderPlainNames) {
  ASSERT_EQ(WithStandIn("", {"profile", "--json", "--isa", Path("isa"), Path("flow.spv"), Path("flow.spv")}),
            0)
      << printed;
  EXPECT_EQ(nlohmann::json::parse(printed)[1]["listings"][0], Path("isa/2-flow.1-Final-code.txt"));
  EXPECT_EQ(ReadTextFile(Path("isa/2-flow.1-Final-code.txt")), "nop\n");
}

TEST_F(Profile, RunsNothingMoreOnceTheDeviceIsLost) {
  const gpu::DeviceInfo gpu{.uuid = scratch.path().filename()};
  EXPECT_EQ(Fuzzer({"profile", "--json", "--run", "2KB", Path("flow.spv"), Path("switch.spv"),
                    Path("flow.spv"), "--worker", SPVS_STAND_IN, "crash-in-run", "hardware=" + gpu.uuid}),
            1);
  std::filesystem::remove(DeviceLock::PathFor(gpu));
  const auto columns = nlohmann::json::parse(printed);
  EXPECT_EQ(columns[0]["workgroups"], nlohmann::json({2048 / 4 / 64, 1, 1}));
  EXPECT_THAT(columns[1]["problems"][0], HasSubstr("SIGABRT"));
  EXPECT_THAT(columns[2]["problems"][0], HasSubstr("not run"));

  EXPECT_EQ(WithStandIn("", {"profile", "--run", "2KB", Path("pixel.spv")}), 2);
  EXPECT_THAT(printed, HasSubstr("pixel.spv: --run takes only compute shaders"));
}

TEST_F(Profile, TimesAComputeShader) {
  const char* const lavapipe = std::getenv("SPVS_TEST_ICD");
  if (!lavapipe) GTEST_SKIP() << "SPVS_TEST_ICD is not set";
  // The shader's indices go past the end of the buffer.
  ASSERT_EQ(Fuzzer({"profile", "--json", "--repeat", "1", "--run", "256", "--workgroups", "8,2", "--driver",
                    lavapipe, Path("flow.spv")}),
            0)
      << printed;
  const auto column = nlohmann::json::parse(printed).at(0);
  EXPECT_GT(column.at("run_ms"), 0);
  EXPECT_EQ(column["workgroups"], nlohmann::json({8, 2, 1}));
}

TEST(Extensions, FollowFromTheModuleWithWhatTheyDependOn) {
  std::string text = kVertexShader;
  text.insert(text.find("OpMemoryModel"), "OpExtension \"SPV_KHR_ray_query\"\n");
  using gpu::Extension;
  const auto with = [](const char* name, int features) {
    return testing::FieldsAre(name, features, UINT32_MAX);
  };
  EXPECT_THAT(
      ExtensionsFor(Assemble(text)),
      testing::IsSupersetOf(
          {with(VK_KHR_RAY_QUERY_EXTENSION_NAME, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR),
           with(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR),
           with(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME, 0)}));
  for (const Extension& extension : ExtensionsFor(Assemble(kVertexShader))) {
    EXPECT_LE(extension.core_since, VK_API_VERSION_1_3) << extension.name;
  }
}

TEST_F(Profile, ReadsStatisticsOfEachStageFromADeviceThatOnlyCompiles) {
  const char* const radv = std::getenv("SPVS_RADV_ICD");
  if (!radv) GTEST_SKIP() << "SPVS_RADV_ICD is not set";
  setenv("RADV_FORCE_FAMILY", "navi10", 1);
  ASSERT_EQ(Fuzzer({"profile", "--json", "--driver", radv, "--isa", Path("isa"), Path("flow.spv"),
                    Path("pixel.spv"), Path("vertex.spvasm")}),
            0)
      << printed;
  const auto columns = nlohmann::json::parse(printed);
  ASSERT_EQ(columns.size(), 3);
  for (const auto& column : columns) EXPECT_GT(column.at("statistics").at("Instructions"), 0);
  EXPECT_THAT(ReadTextFile(columns[0].at("listings").back().get<std::string>()), HasSubstr("s_endpgm"));
  EXPECT_EQ(Fuzzer({"run", "--seed", "1", "--cases", "5", "--driver", radv, "-o", Path("out")}), 0)
      << printed;
}

}  // namespace
}  // namespace spvs::tools::fuzz
