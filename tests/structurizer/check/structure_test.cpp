#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "io/spirv_tools.h"
#include "spv_structurize/check.h"
#include "support/random_shader.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

std::string ComplaintAbout(const Shader& shader, spv_target_env env = SPV_ENV_VULKAN_1_1) {
  return Complaint(Check(Assembler()(shader, env)));
}

TEST(Checker, AcceptsWhatIsStructured) {
  for (const char* sketch : {
           "return",
           "merge m if a b; a: return; b: return; m: unreachable",
           "goto h; h: loop m h if h m; m: return",
           "goto h; h: loop m c goto b; b: goto m; c: goto h; m: return",
           "goto h; h: loop m c goto b; b: merge j if t j; t: if m u; u: goto c; j: goto c; c: if h m; m: "
           "return",
           "goto h; h: loop m c goto c; c: merge l if t l; t: goto l; l: if h m; m: return",
           "goto h; h: loop m c goto c; c: loop l c if c l; l: if h m; m: return",
           "merge m switch d a a b; a: goto d; d: goto b; b: goto m; m: return",
           "merge m switch m a; a: merge j if t j; t: goto m; j: goto m; m: return",
           "goto a; a: return; dead: if a more; more: goto a",
           "return; dead: loop m dead goto dead; m: unreachable",
           "if a a; a: return",
       }) {
    const Words module = Assembler()(Shader{.body = Sketch(sketch)});
    EXPECT_EQ(tools::Validate(module), std::nullopt) << sketch;
    EXPECT_EQ(Complaint(Check(module)), "") << sketch;
  }
}

TEST(Checker, NamesTheRuleThatIsBroken) {
  const std::pair<const char*, const char*> cases[] = {
      {"if a b; a: return; b: return", "has no OpSelectionMerge"},
      {"switch a; a: return", "OpSwitch has no OpSelectionMerge"},
      {"merge a goto a; a: return", "OpSelectionMerge may not precede OpBranch"},
      {"goto h; h: loop m h switch h m; m: return", "OpLoopMerge may not precede OpSwitch"},
      {"merge m merge m if m m; m: return", "not directly before"},
      {"merge x if m m; m: return", "no block of this function"},
      {"merge m if a m; a: merge m if b m; b: goto m; m: return", "merge block of both"},
      {"goto a; a: merge a if b b; b: return", "does not strictly dominate"},
      {"goto h; h: loop m m goto h; m: return", "also its continue target"},
      {"goto h; h: loop m c goto b; b: merge c if t c; t: goto c; c: goto h; m: return",
       "already the continue"},
      {"goto h; h: goto h", "which has no OpLoopMerge"},
      {"goto a; a: return; dead: loop m a goto dead; m: return", "it is dead, but"},
      {"return; dead: goto dead", "which has no OpLoopMerge"},
      {"goto h; h: loop m c goto c; c: goto m; m: return", "not a structured exit"},
      {"goto h; h: loop m h goto m; m: return", "not a structured exit"},
      {"goto h; h: loop m c goto b; b: if c h; c: goto h; m: return", "does not end that loop's continue"},
      {"goto h; h: loop m h goto b; b: if h m; m: return", "its own continue target"},
      {"goto h; h: loop m c if a b; a: goto c; b: goto c; c: goto h; m: return", "has no OpSelectionMerge"},
      {"goto h; h: loop m c goto c; c: merge l if r l; r: return; l: goto h; m: return",
       "OpReturn lies in a continue"},
      {"goto h; h: loop m c goto c; c: if m l; l: goto h; m: return", "not a structured exit"},
      {"merge m if a m; a: merge n if b n; b: goto m; n: goto m; m: return", "not a structured exit"},
      {"merge m switch h; h: loop n c if m c; c: if h n; n: goto m; m: return", "not a structured exit"},
      {"goto g; g: loop m d goto h; h: loop n c if m c; c: if h n; n: goto d; d: goto g; m: return",
       "not a structured exit"},
      {"goto h; h: loop m c goto s; s: merge j switch j m; j: goto c; c: goto h; m: return",
       "already the merge block"},
      {"merge m switch m a b c; a: if m t; t: goto c; b: goto c; c: goto m; m: return",
       "two cases fall into"},
      {"merge m switch m a b; a: goto m; b: goto a; m: return", "does not directly precede"},
      {"merge m switch d b a; a: goto d; d: goto b; b: goto m; m: return", "does not directly precede"},
      {"goto a; b: return; a: goto b", "listed before its dominator"},
      // The rest pass spirv-val.
      {"merge m if a b; a: goto j; b: goto j; j: goto m; m: return", "several predecessors"},
      {"merge m if a b; a: if b c; b: goto m; c: goto m; m: return", "has no OpSelectionMerge"},
      {"merge m switch m a b a; a: goto m; b: goto m; m: return", "not adjacent"},
  };
  for (const auto& [sketch, rule] : cases) {
    EXPECT_THAT(ComplaintAbout({.body = Sketch(sketch)}), HasSubstr(rule)) << sketch;
  }
}

TEST(Checker, NamesFunctionAndBlock) {
  Assembler assemble;
  const Result<ModuleShape> result = Check(assemble(
      Shader{.annotations = R"(OpName %main "go" OpName %a "spin")", .body = Sketch("goto a; a: goto a")}));
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code, ErrorCode::kCheckFailed);
  EXPECT_THAT(result.error().message, testing::StartsWith(fmt::format("function %{} (go), block %{} (spin): ",
                                                                      assemble["main"], assemble["a"])));
}

TEST(Checker, ComparesWholeSwitchLiterals) {
  Shader shader{.capabilities = "OpCapability Int64", .declarations = "%ulong = OpTypeInt 64 0", .body = R"(
    %wide = OpUConvert %ulong %x
    OpSelectionMerge %m None
    OpSwitch %wide %m 1 %m 0x100000001 %m
    %m = OpLabel
    OpReturn)"};
  EXPECT_EQ(ComplaintAbout(shader), "");
  shader.body = Replaced(shader.body, "0x100000001", "1");
  EXPECT_THAT(ComplaintAbout(shader), HasSubstr("repeats a literal"));
}

TEST(Checker, WantsDistinctTargetsFromVersion16) {
  EXPECT_THAT(ComplaintAbout({.body = Sketch("if a a; a: return")}, SPV_ENV_VULKAN_1_3),
              HasSubstr("are the same"));
}

TEST(Checker, AppliesMaximalReconvergenceOnlyToWhatItsEntryPointCalls) {
  for (const auto& [sketch, rule] : {std::pair{"goto a; a: return; dead: goto a", "even dead ones"},
                                     std::pair{"if a a; a: return", "are the same"}}) {
    Shader shader{.body = "OpReturn",
                  .functions = "%f = OpFunction %void None %fn_void %first = OpLabel\n" + Sketch(sketch) +
                               "OpFunctionEnd"};
    shader.entry_points += "\nOpExecutionMode %main !6023";
    EXPECT_EQ(ComplaintAbout(shader), "");
    shader.body = "%call = OpFunctionCall %void %f\nOpReturn";
    EXPECT_THAT(ComplaintAbout(shader), HasSubstr(rule));
  }
}

Shader NestOfIfs(uint32_t depth) {
  std::string sketch = "goto h0;";
  for (uint32_t level = 0; level < depth; ++level)
    sketch += fmt::format("h{0}: merge m{0} if h{1} m{0};", level, level + 1);
  sketch += fmt::format("h{}:", depth);
  for (uint32_t level = depth; level-- > 0;) sketch += fmt::format(" goto m{0}; m{0}:", level);
  return {.body = Sketch(sketch + " return")};
}

TEST(Checker, MeasuresTheModuleAndLimitsItsDepth) {
  const Result<ModuleShape> shape = Check(Assembler()(NestOfIfs(1023)));
  ASSERT_EQ(Complaint(shape), "");
  EXPECT_EQ(shape->depth, 1023);
  EXPECT_EQ(shape->blocks, 2 * 1023 + 2);
  EXPECT_EQ(shape->largest_function, shape->blocks);
  EXPECT_THAT(ComplaintAbout(NestOfIfs(1024)), HasSubstr("more than 1023 deep"));
}

void RedirectEdge(Dice& dice, Flow& flow) {
  const uint32_t block = dice.Below(flow.size());
  std::vector<uint32_t>& targets = flow[block].targets;
  if (targets.empty() || (targets.size() == 1 && dice.OneIn(2))) targets.push_back(0);
  targets[targets.size() > 1 && targets.back() != 0 ? dice.Below(targets.size()) : targets.size() - 1] =
      dice.Below(flow.size());
}

// spirv-val lets a merge block, or what follows it, hold the back edge of its own loop.
bool LoopsThroughItsMerge(const Flow& flow) {
  for (uint32_t header = 0; header < flow.size(); ++header) {
    if (!flow[header].continue_target) continue;
    for (uint32_t block = *flow[header].merge; block < flow.size(); ++block) {
      if (std::ranges::count(flow[block].targets, header) != 0) return true;
    }
  }
  return false;
}

TEST(Checker, DiffersFromSpirvValOnlyAtItsKnownGaps) {
  int accepted = 0, rejected = 0;
  for (uint32_t seed = 0; seed < Rounds(3000); ++seed) {
    Dice dice(seed);
    Flow flow = RandomStructuredFlow(dice, 1 + dice.Below(6));
    ASSERT_EQ(ComplaintAbout(BareShader(flow)), "") << BareShader(flow).body;
    for (uint32_t edits = 1 + dice.Below(2); edits > 0; --edits)
      (dice.OneIn(3) ? CorruptMerge : RedirectEdge)(dice, flow);
    const Shader shader = BareShader(flow);
    const Words module = Assembler()(shader);
    const std::string ours = Complaint(Check(module)), theirs = tools::Validate(module).value_or("");
    ++(ours.empty() ? accepted : rejected);
    if (ours.empty()) {
      // Version 2023.1 also forbids dead blocks to branch to a continue target.
      ASSERT_THAT(theirs, AnyOf("", HasSubstr("branches to the loop continue target"))) << shader.body;
    } else if (theirs.empty() && !LoopsThroughItsMerge(flow)) {
      ASSERT_THAT(ours, AnyOf(HasSubstr("several predecessors"), HasSubstr("conditional branch has no"),
                              HasSubstr("not adjacent")))
          << shader.body;
    }
  }
  EXPECT_GT(accepted, 200);
  EXPECT_GT(rejected, 200);
}

}  // namespace
}  // namespace spvs::test
