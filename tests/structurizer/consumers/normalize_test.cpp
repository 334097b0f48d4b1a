#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "gpu/compute.h"
#include "io/failure.h"
#include "io/load_module.h"
#include "probe/form.h"
#include "spv_structurize/c_api.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"
#include "structurizer/consumers/shapes.h"
#include "support/outside.h"
#include "support/random_shader.h"
#include "support/round_trip.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace probe = tools::probe;

constexpr const char* kTwoLoops = "goto a; a: loop b a if a b; b: loop m b if b m; m: return";

Words Normalize(const Words& input) { return tools::Unwrap(Structurize(input, {.normalize = true})); }

// Holds the option to all of its promises on a valid module, except for the one on lanes.
Words CheckedNormalize(const Words& input) {
  EXPECT_TRUE(tools::Unwrap(Structurize(input)) == input);
  Words output = Normalize(input);
  EXPECT_EQ(output == input, HarmfulShapes(input).empty());
  if (output == input) return output;
  EXPECT_THAT(HarmfulShapes(output), IsEmpty());
  EXPECT_EQ(Complaint(CheckRewrite(input, output)), "");
  EXPECT_EQ(Complaint(Verify(input, output)), "");
  EXPECT_TRUE(Normalize(output) == output);
  if (ValidatorFor(input) == Validator::kSpirvTools) {
    EXPECT_EQ(ValidatorFor(output), Validator::kSpirvTools);
  }
  return output;
}

// Lists a flow from RandomStructuredFlow in any order in which its forward edges stay forward.
Flow Shuffled(Dice& dice, const Flow& flow) {
  std::vector<uint32_t> earliest(flow.size()), order(flow.size()), number(flow.size());
  for (uint32_t block = 0; block < flow.size(); ++block) {
    order[block] = block;
    std::vector<uint32_t> later = flow[block].targets;
    later.push_back(flow[block].merge.value_or(0));
    later.push_back(flow[block].continue_target.value_or(0));
    for (const uint32_t target : later) {
      if (target > block) earliest[target] = std::max(earliest[target], earliest[block] + 1 + dice.Below(4));
    }
  }
  std::ranges::stable_sort(order, {}, [&](uint32_t block) { return earliest[block]; });
  for (uint32_t index = 0; index < order.size(); ++index) number[order[index]] = index;
  Flow shuffled;
  for (const uint32_t old : order) {
    FlowBlock& block = shuffled.emplace_back(flow[old]);
    for (uint32_t& target : block.targets) target = number[target];
    if (block.merge) block.merge = number[*block.merge];
    if (block.continue_target) block.continue_target = number[*block.continue_target];
  }
  return shuffled;
}

// RandomStructuredFlow puts a block before each loop. Without it, a loop may start at a merge or a case.
Flow WithoutSomePreheaders(Dice& dice, Flow flow) {
  for (uint32_t block = 1; block + 1 < flow.size(); ++block) {
    const auto continues_there = [&](const FlowBlock& loop) { return loop.continue_target == block; };
    if (!flow[block + 1].continue_target || std::ranges::any_of(flow, continues_there) || dice.OneIn(2))
      continue;
    flow.erase(flow.begin() + block);
    for (FlowBlock& other : flow) {
      for (uint32_t& target : other.targets) target -= target > block;
      if (other.merge > block) --*other.merge;
      if (other.continue_target > block) --*other.continue_target;
    }
  }
  return flow;
}

Flow RandomValidFlow(Dice& dice) {
  Flow flow = RandomStructuredFlow(dice, 2 + dice.Below(24));
  // Few flows leave a loop from a switch, so half of the calls search for one.
  for (const bool searches = dice.OneIn(2); searches && !LeavesLoopFromSwitch(flow);)
    flow = RandomStructuredFlow(dice, 8);
  if (dice.OneIn(3)) flow = WithoutSomePreheaders(dice, flow);
  return dice.OneIn(3) ? Shuffled(dice, flow) : flow;
}

TEST(Normalize, RemovesEachShape) {
  for (const auto& [sketch, shape] : std::map<std::string, std::string>{
           {"merge m if a m; m: return; a: goto m", kListedLate},
           {"goto h; h: loop m c if c m; m: return; c: goto h", kListedLate},
           {"goto h; h: loop m c if b c; c: if h m; b: goto c; m: return", kBodyListedLate},
           {kTwoLoops, kSharedHeader},
           {"merge m switch m h; h: loop e h if h e; e: goto m; m: return", kSharedHeader},
           {"goto h; h: loop m c goto s; s: merge j switch j a; a: goto m; j: goto c; c: goto h; m: return",
            kBreakFromSwitch},
           {"goto h; h: loop m c goto s; s: merge j switch a; a: if c j; j: goto c; c: if h m; m: return",
            kContinueFromDefault},
           {"goto h; h: loop m c goto s; s: merge j switch j t; t: merge k switch k a; a: goto c; k: goto j; "
            "j: goto c; c: if h m; m: return",
            kContinueFromTwo}}) {
    SCOPED_TRACE(sketch);
    const Words input = Assembler()(Shader{.body = Sketch(sketch)});
    EXPECT_THAT(HarmfulShapes(input), ElementsAre(shape));
    EXPECT_NE(CheckedNormalize(input), input);
  }
}

TEST(Normalize, RewritesOnlyTheFunctionsThatNeedIt) {
  const Words input = Assembler()(
      Shader{.declarations = "%fn_other = OpTypeFunction %uint", .body = Sketch(kTwoLoops), .functions = R"(
    %other = OpFunction %uint None %fn_other
    %first = OpLabel  OpSelectionMerge %last None  OpBranchConditional %true %arm %last
    %arm = OpLabel  OpBranch %last
    %last = OpLabel  OpReturnValue %u1
    OpFunctionEnd)"});
  Words output;
  const Statistics statistics = tools::Unwrap(Structurizer().Run(input, output, {.normalize = true}));
  EXPECT_EQ(statistics.functions, 2u);
  EXPECT_EQ(statistics.changed_functions, 1u);
}

TEST(Normalize, KeepsItsPromisesOnRandomValidFlows) {
  std::map<std::string, uint32_t> met;
  for (uint32_t seed = 0; seed < Rounds(400) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Words input = Assembler()(ShaderWithValues(dice, RandomValidFlow(dice)));
    for (const std::string& shape : HarmfulShapes(input)) ++met[shape];
    if (CheckedNormalize(input) == input) ++met["none"];
  }
  for (const char* kind :
       {"none", kListedLate, kBodyListedLate, kSharedHeader, kBreakFromSwitch, kContinueFromDefault})
    EXPECT_GT(met[kind], 0u) << kind;
}

// Both edges of %b break out of the switch, so one of them needs an empty block.
TEST(Shapes, ADetourIsListedInsideItsConstruct) {
  const Words output = CheckedStructurize(Assembler()(
      Shader{.body = Sketch("switch q a p; a: if b m; b: if p q; m: goto q; p: goto q; q: return")}));
  EXPECT_THAT(HarmfulShapes(output), IsEmpty());
}

TEST(Normalize, HasNothingToAddToAnyRewrittenFunction) {
  for (uint32_t seed = 0; seed < Rounds(1000) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Flow flow = seed % 2 == 0 ? RandomJumps(dice, 3 + dice.Below(24)) : RandomValidFlow(dice);
    CorruptMerge(dice, flow);
    const Words input = Assembler()(BareShader(flow));
    if (Check(input)) continue;
    const Words output = tools::Unwrap(Structurize(input));
    EXPECT_THAT(HarmfulShapes(output), IsEmpty());
    EXPECT_TRUE(Normalize(input) == output);
    EXPECT_TRUE(Normalize(output) == output);
  }
}

TEST(Normalize, KeepsItsPromisesOnRealModules) {
  if (!RealPath("spirv")) GTEST_SKIP() << kNoRealShaders;
  int changed = 0;
  for (const auto& file : std::filesystem::directory_iterator(*RealPath("spirv"))) {
    SCOPED_TRACE(file.path());
    const Words input = tools::LoadModule(file.path());
    changed += CheckedNormalize(input) != input;
  }
  RecordProperty("changed", changed);
  EXPECT_GT(changed, 0);
}

std::string BranchOf(const FlowBlock& block, uint32_t index) {
  std::string text;
  if (block.continue_target) {
    text = fmt::format("OpLoopMerge %b{} %b{} None\n", *block.merge, *block.continue_target);
  } else if (block.merge) {
    text = fmt::format("OpSelectionMerge %b{} None\n", *block.merge);
  }
  if (block.is_switch) {
    text += fmt::format("OpSwitch %way{} %b{}", index, block.targets[0]);
    for (size_t way = 1; way < block.targets.size(); ++way)
      text += fmt::format(" {} %b{}", way, block.targets[way]);
    return text;
  }
  if (block.targets.size() == 2)
    return text +
           fmt::format("OpBranchConditional %first{} %b{} %b{}", index, block.targets[0], block.targets[1]);
  return text + (block.targets.empty() ? "OpReturn" : fmt::format("OpBranch %b{}", block.targets[0]));
}

// Each block hashes the set of lanes that run it together. Returns nothing if a lane could loop for ever.
std::optional<Shader> ShaderWithBallots(const Flow& flow) {
  probe::Graph graph;
  for (const FlowBlock& block : flow) graph.push_back(block.targets);
  const std::vector<uint32_t> distances = probe::DistancesToReturn(graph);
  if (std::ranges::contains(distances, probe::kNeverReturns)) return std::nullopt;
  Shader shader{.capabilities = "OpCapability GroupNonUniformBallot",
                .declarations = R"(%mask = OpTypeVector %uint 4
                                   %mix = OpConstant %uint 2654435761
                                   %fuel = OpConstant %uint 60)",
                .variables = "%steps = OpVariable %ptr_local Function %u0",
                .body = "OpBranch %b0\n"};
  for (uint32_t index = 0; index < flow.size(); ++index) {
    const std::vector<uint32_t>& targets = flow[index].targets;
    const auto nearest =
        std::ranges::min_element(targets, {}, [&](uint32_t block) { return distances[block]; });
    shader.body += fmt::format(R"(
      %b{0} = OpLabel
      %ballot{0} = OpGroupNonUniformBallot %mask %u3 %true
      %lanes{0} = OpCompositeExtract %uint %ballot{0} 0
      %old{0} = OpLoad %uint %slot
      %sum{0} = OpIAdd %uint %old{0} %lanes{0}
      %hash{0} = OpIMul %uint %sum{0} %mix
      OpStore %slot %hash{0}
      %before{0} = OpLoad %uint %steps
      %after{0} = OpIAdd %uint %before{0} %u1
      OpStore %steps %after{0}
      %bits{0} = OpShiftRightLogical %uint %hash{0} %u15
      %roll{0} = OpUMod %uint %bits{0} %u{1}
      %free{0} = OpULessThan %bool %after{0} %fuel
      %way{0} = OpSelect %uint %free{0} %roll{0} %u{2}
      %first{0} = OpIEqual %bool %way{0} %u0
      {3})",
                               index, std::max<size_t>(targets.size(), 1), nearest - targets.begin(),
                               BranchOf(flow[index], index));
  }
  return shader;
}

TEST(Normalize, RunsTheSameLanesTogether) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  const auto run = [&](const Words& module) {
    Words cells = probe::CountingInputs(probe::kWorkgroupSize);
    tools::gpu::ComputeProgram(*device, probe::WithMaximalReconvergence(module)).Run(cells, 1);
    return cells;
  };
  for (uint32_t seed = 0, compared = 0; compared < Rounds(12); ++seed) {
    Dice dice(seed);
    const Flow flow = RandomValidFlow(dice);
    if (flow.size() > 20) continue;  // Lavapipe is slow to compile ballots.
    const std::optional shader = ShaderWithBallots(flow);
    if (!shader) continue;
    const Words input = Assembler()(*shader);
    if (HarmfulShapes(input).empty()) continue;
    EXPECT_EQ(run(Normalize(input)), run(input)) << "seed " << seed;
    ++compared;
  }
}

class NormalizeFromC : public testing::Test {
 protected:
  ~NormalizeFromC() override { spvs_context_destroy(context_); }

  spvs_status Run(const spvs_options* options) {
    spvs_words words{};
    const spvs_status status =
        spvs_structurize_with_options(context_, {input.data(), input.size()}, options, &words, nullptr);
    output.assign(words.data, words.data + words.count);
    error = spvs_context_error(context_);
    return status;
  }

  const Words input = Assembler()(Shader{.body = Sketch(kTwoLoops)});
  Words output;
  std::string error;

 private:
  spvs_context* const context_ = spvs_context_create(SPVS_C_API_VERSION);
};

TEST_F(NormalizeFromC, TheFlagLastsForOneCall) {
  const spvs_options normalizing{sizeof(spvs_options), SPVS_OPTION_NORMALIZE}, plain{sizeof(spvs_options), 0};
  EXPECT_EQ(Run(&normalizing), SPVS_OK);
  EXPECT_EQ(output, Normalize(input));
  for (const spvs_options* options : {&plain, static_cast<const spvs_options*>(nullptr)}) {
    EXPECT_EQ(Run(options), SPVS_OK);
    EXPECT_EQ(output, input);
  }
}

TEST_F(NormalizeFromC, RefusesWhatItDoesNotKnow) {
  const spvs_options without_size{0, SPVS_OPTION_NORMALIZE}, later_flag{sizeof(spvs_options), 1u << 31};
  EXPECT_EQ(Run(&without_size), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_THAT(error, HasSubstr("size"));
  EXPECT_EQ(Run(&later_flag), SPVS_ERROR_INVALID_ARGUMENT);

  struct LaterOptions {
    spvs_options known{sizeof(LaterOptions), SPVS_OPTION_NORMALIZE};
    uint32_t added = 0;
  } later;
  EXPECT_EQ(Run(&later.known), SPVS_OK);
  EXPECT_EQ(output, Normalize(input));
  later.added = 1;
  EXPECT_EQ(Run(&later.known), SPVS_ERROR_INVALID_ARGUMENT);
  EXPECT_THAT(error, HasSubstr("does not know"));
}

}  // namespace
}  // namespace spvs::test
