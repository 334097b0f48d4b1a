// A hook that is wrong gives an error, and never a module.
#include <functional>
#include <spirv/unified1/spirv.hpp>

#include "frontend-microcode/hooks/compile.h"
#include "frontend-microcode/translator/translation.h"

namespace spvs::test {
namespace {

using namespace xenos;

const char* const kSimple = "exece; mov oC0, r0";

testing::AssertionResult GlslIsRefused(const std::string& source, std::string_view piece,
                                       const std::string& options = "--keep-uncalled", Host host = {}) {
  host.pixel_hooks = CompileHooks(Stage::kPixel, source, options);
  return IsRefused(Pixel(kSimple), piece, {}, host);
}

TEST(GlslHooks, SignaturesAreChecked) {
  EXPECT_TRUE(
      GlslIsRefused("void xenos_epilogue(inout vec3 oC0) {}", "oC0 of xenos_epilogue must be a vec4"));
  EXPECT_TRUE(GlslIsRefused("void xenos_epilogue(int written_colors) {}", "must be a uint"));
  EXPECT_TRUE(GlslIsRefused("void xenos_epilogue(vec4 oC4) {}", "no parameter named 'oC4'"));
  EXPECT_TRUE(GlslIsRefused("void xenos_epilogue(vec4 oPos) {}", "no parameter named 'oPos'"));
  EXPECT_TRUE(GlslIsRefused("float xenos_prologue() { return 1; }", "must return void"));
  EXPECT_TRUE(GlslIsRefused("void xenos_epilog() {}", "no hook named xenos_epilog"));
  EXPECT_TRUE(GlslIsRefused("void xenos_prologue() {} void xenos_prologue(vec4 r0) {}", "two functions"));
  EXPECT_TRUE(
      GlslIsRefused("uint xenos_guest_word(int a) { return 1; }", "not declared as in xenos_hooks.glsl"));
}

TEST(GlslHooks, AModuleThatWasCompiledWronglyIsRefused) {
  const std::string source = "void xenos_epilogue() {}";
  EXPECT_TRUE(GlslIsRefused(source, "--keep-uncalled", ""));
  EXPECT_TRUE(GlslIsRefused(source, "strip names", "--keep-uncalled -g0"));
  EXPECT_TRUE(GlslIsRefused(source + "void main() { xenos_epilogue(); }", "would run twice"));
  EXPECT_TRUE(GlslIsRefused(source, "newer than the host's 1.3", "--keep-uncalled --target-env vulkan1.2"));
  EXPECT_TRUE(GlslIsRefused("layout(binding = 9) buffer B { uint b; };" + source, "BufferBlock",
                            "--keep-uncalled", {.spirv_version = 0x10400}));
  EXPECT_TRUE(IsRefused(Pixel(kSimple), "pixel_hooks: it was compiled for another stage", {},
                        {.pixel_hooks = CompileHooks(Stage::kVertex, source)}));
  EXPECT_TRUE(IsRefused(Pixel(kSimple), "pixel_hooks: ", {}, {.pixel_hooks = {1, 2, 3}}));
}

TEST(GlslHooks, WhatCollidesWithTheShaderIsRefused) {
  EXPECT_TRUE(GlslIsRefused("layout(location = 0) out vec4 mine; void xenos_epilogue() { mine = vec4(1); }",
                            "two outputs are at location 0"));
  const std::string pushes =
      "layout(push_constant) uniform P { vec4 p; }; void xenos_prologue(out vec4 r0) { r0 = p; }";
  EXPECT_TRUE(IsRefused(Pixel("exece; add oC0, r0, c0"), "two blocks of push constants", {},
                        {.constant_source = ConstantSource::kBufferAddresses,
                         .pixel_hooks = CompileHooks(Stage::kPixel, pushes)}));
  const Shader vertex = Vertex("exece; mov oPos, r0");
  EXPECT_TRUE(IsRefused(
      vertex, "gl_Position", {},
      {.vertex_hooks = CompileHooks(Stage::kVertex, "void xenos_epilogue() { gl_Position.x = 1; }")}));
  EXPECT_TRUE(IsRefused(
      vertex, "no gl_VertexIndex", {.domain = Domain::kQuad},
      {.vertex_hooks =
           CompileHooks(Stage::kVertex, "void xenos_prologue(out vec4 r0) { r0.x = gl_VertexIndex; }")}));
}

TEST(GlslHooks, EveryLocationAndComponentOfAVariableIsCounted) {
  const auto translates = [](const std::string& declaration, const std::string& statement) {
    const Host host{.pixel_hooks =
                        CompileHooks(Stage::kPixel, declaration + "void xenos_epilogue(inout vec4 oC0) {" +
                                                        statement + "}")};
    std::vector<uint32_t> output;
    const Result<Statistics> result =
        Translator(host).Translate(Pixel("exece; mov oC0, r2; mov oC2, r2"), {}, output);
    EXPECT_TRUE(result || result.error().message.contains("are at location 2")) << declaration;
    return static_cast<bool>(result);
  };
  EXPECT_FALSE(translates("layout(location = 1) out vec4 v[2];", "v[0] = oC0;"));
  EXPECT_FALSE(translates("layout(location = 2, component = 3) out float f;", "f = 1;"));
  EXPECT_FALSE(translates("layout(location = 0) in mat3 m;", "oC0.x = m[0].x;"));
  EXPECT_FALSE(translates("layout(location = 1) flat in dvec3 d;", "oC0.x = float(d.x);"));
  EXPECT_FALSE(translates("layout(location = 1) in Block { vec4 a; float b; };", "oC0 = a;"));
  EXPECT_FALSE(translates("in Block { layout(location = 2) vec4 a; };", "oC0 = a;"));

  EXPECT_TRUE(translates("layout(location = 0, index = 1) out vec4 v;", "v = oC0;"));
  EXPECT_TRUE(translates("layout(location = 0) in mat2 m;", "oC0.x = m[0].x;"));
  EXPECT_TRUE(
      translates("layout(location = 1) in Block { vec4 a; layout(location = 3) float b; };", "oC0 = a;"));
  EXPECT_TRUE(translates("layout(location = 1) in vec2 a; layout(location = 1, component = 2) in vec2 b;",
                         "oC0 = vec4(a, b);"));
}

TEST(GlslHooks, InputsMustSuitWhetherTheShaderIsTessellated) {
  const auto host_with = [](const std::string& source, const std::string& stage) {
    return Host{.vertex_hooks = CompileHooks(Stage::kVertex, source, "--keep-uncalled -S " + stage)};
  };
  const auto reading = [&](const std::string& value) {
    return host_with("layout(quads) in; void xenos_epilogue(inout vec4 oPos) { oPos.x = " + value + "; }",
                     "tese");
  };
  const Shader shader = Vertex("exece; mov oPos, r0");
  const Key tessellated{.domain = Domain::kQuad};
  for (const char* value : {"gl_TessCoord.x", "gl_PrimitiveID", "gl_TessLevelOuter[1]"}) {
    const Host host = reading(value);
    EXPECT_TRUE(Translate(shader, tessellated, host).Has("TessellationEvaluation"));
    EXPECT_TRUE(IsRefused(shader, "is not tessellated", {}, host));
  }
  EXPECT_TRUE(Translate(shader, tessellated, reading("gl_TessLevelInner[0]")).Has(" Patch"));
  EXPECT_TRUE(IsRefused(shader, "gl_Position", tessellated, reading("gl_in[0].gl_Position.x")));
  EXPECT_TRUE(IsRefused(
      shader, "reads an attribute", tessellated,
      host_with("layout(location = 5) in vec4 a; void xenos_prologue(out vec4 r0) { r0 = a; }", "vert")));
}

TEST(GlslHooks, ADepthLayoutMustAgreeWithTheKey) {
  const Host host{.pixel_hooks = CompileHooks(Stage::kPixel, R"(
      layout(depth_greater) out float gl_FragDepth;
      void xenos_epilogue() { gl_FragDepth = 1; })")};
  EXPECT_TRUE(Translate(Pixel(kSimple), {}, host).Has("DepthGreater"));
  EXPECT_TRUE(IsRefused(Pixel(kSimple), "contradicts", {.depth = Depth::kFloat24Truncated}, host));
}

TEST(GlslHooks, NoDamageToTheModuleCrashesTheTranslator) {
  const std::vector<uint32_t> whole = CompileHooks(Stage::kPixel, R"(
      layout(binding = 9) uniform U { vec4 u[2]; };
      void xenos_epilogue(inout vec4 oC0, bool killed) { if (killed) oC0.rgb = xenos_encode_gamma(u[1].rgb + gl_FragCoord.x); })");
  const Shader shader = Pixel(kSimple);
  size_t refused = 0;
  for (size_t word = 0; word < whole.size(); ++word) {
    for (const uint32_t value : {0U, whole[word] + 1, whole[word] - 1, whole[word] - 0x10000}) {
      Host host{.pixel_hooks = whole};
      host.pixel_hooks[word] = value;
      std::vector<uint32_t> output;
      refused += !Translator(host).Translate(shader, {}, output);
    }
  }
  EXPECT_GT(refused, whole.size());
}

TEST(GlslHooks, OnlyWhatTheShaderCallsIsLinkedAndOnlyOnce) {
  const Host host{.pixel_hooks = CompileHooks(Stage::kPixel, R"(
      layout(set = 5, binding = 9) uniform U { vec4 u; };
      void xenos_after_texture(inout vec4 value) { value = sinh(value + u); })")};
  EXPECT_FALSE(Translate(Pixel(kSimple), {}, host).Has("DescriptorSet 5"));
  const Translation twice =
      Translate(Pixel("tfetch2D r0, r0.xy, tf0; tfetch1D r0, r0.x, tf1; exece; mov oC0, r0"), {}, host);
  EXPECT_EQ(twice.Count("Sinh"), 1);
  EXPECT_EQ(twice.Count("DescriptorSet 5"), 1);
}

TEST(GlslHooks, AnOldModuleIsLinkedIntoEveryVersion) {
  Host host{.pixel_hooks = CompileHooks(Stage::kPixel, R"(
      layout(set = 5, binding = 9) uniform U { vec4 u[2]; };
      vec4 kept = vec4(1);
      void xenos_epilogue(inout vec4 oC0) { oC0 += kept + u[1] + gl_FragCoord; })")};
  for (host.spirv_version = 0x10000; host.spirv_version <= 0x10600; host.spirv_version += 0x100)
    EXPECT_TRUE(Translate(Pixel(kSimple), {}, host).Has("DescriptorSet 5"));
}

TEST(GlslHooks, BuiltInsAreSharedWithTheTranslator) {
  const Host host{.pixel_hooks = CompileHooks(Stage::kPixel, R"(
      void xenos_epilogue(inout vec4 oC0) { oC0 += gl_SampleID + gl_SampleMaskIn[0]; gl_SampleMask[0] = 1; })")};
  for (const Key& key : {Key{}, Key{.samples = 4, .alpha_to_mask = true, .depth = Depth::kFloat24Rounded}}) {
    const Translation module = Translate(Pixel(kSimple), key, host);
    EXPECT_EQ(module.Count("BuiltIn SampleId"), 1);
    EXPECT_EQ(module.Count("Flat"), 2);
  }
}

TEST(GlslHooks, InterlockBufferReferencesAndSpecializationConstantsAreLinked) {
  const std::string source = R"(
      #extension GL_EXT_spirv_intrinsics : require
      #extension GL_EXT_buffer_reference : require
      #extension GL_ARB_fragment_shader_interlock : require
      layout(pixel_interlock_ordered) in;
      spirv_instruction(id = 5364) void BeginInterlock();
      spirv_instruction(id = 5365) void EndInterlock();
      layout(buffer_reference) buffer Node;
      layout(buffer_reference) buffer Node { Node next; vec4 color; };
      layout(set = 3, binding = 0) uniform Root { Node root; };
      layout(constant_id = 7) const int kSteps = 2;
      void xenos_prologue() { BeginInterlock(); }
      void xenos_epilogue(vec4 oC0, bool killed) { if (!killed) root.next.color += oC0 * (kSteps + 1); EndInterlock(); })";
  for (const ConstantSource constants : {ConstantSource::kUniformBuffers, ConstantSource::kBufferAddresses}) {
    const Translation module =
        Translate(Pixel("kills_gt r0._, r0.x; exece; mov oC0, c0"), {},
                  {.constant_source = constants, .pixel_hooks = CompileHooks(Stage::kPixel, source)});
    EXPECT_TRUE(module.Has("PixelInterlockOrderedEXT") && module.Has("SpecId 7"));
    EXPECT_EQ(module.Count("OpEndInvocationInterlockEXT"), 1);
  }
}

using Body = std::function<void(Emitter&, HookValues&)>;

Hook HookOf(Body& body) {
  return {[](void* user, Emitter& e, bool, HookValues& values) { (*static_cast<Body*>(user))(e, values); },
          &body};
}

testing::AssertionResult EpilogueIsRefused(std::string_view piece, Body body) {
  return IsRefused(Pixel(kSimple), piece, {}, {.epilogue = HookOf(body)});
}

uint32_t Float(Emitter& e) { return e.Type(::spv::OpTypeFloat, {32}); }
uint32_t Vec4(Emitter& e) { return e.Type(::spv::OpTypeVector, {Float(e), 4}); }

TEST(EmitterHooks, BracesHoldWords) {
  Body body = [](Emitter& e, HookValues& exports) {
    const uint32_t wide = e.Type(::spv::OpTypeInt, {64, 0});
    e.Instruction(::spv::OpCapability, {::spv::CapabilityInt64});
    const uint32_t lane =
        e.Value(::spv::OpConvertUToF, Float(e), {e.Constant(::spv::OpConstant, wide, {0, 1})});
    exports[0] = e.Value(::spv::OpVectorTimesScalar, Vec4(e), {exports[0], lane});
  };
  EXPECT_TRUE(Translate(Pixel(kSimple), {}, {.epilogue = HookOf(body)}).Has("4294967296"));
}

TEST(EmitterHooks, AValueOfThePrologueCanBeUsedInTheEpilogue) {
  uint32_t first = 0;
  Body prologue = [&](Emitter& e, HookValues& registers) {
    first = e.Value(::spv::OpFNegate, Vec4(e), {registers[0]});
  };
  Body epilogue = [&](Emitter&, HookValues& exports) { exports[0] = first; };
  const Translation module = Translate(Pixel("cexece b128; mov oC0, c0; exece; mov oC0, c1"), {},
                                       {.prologue = HookOf(prologue), .epilogue = HookOf(epilogue)});
  EXPECT_EQ(module.Count("OpFNegate"), 1);
}

TEST(EmitterHooks, AReplacedValueMustBeFourFloats) {
  EXPECT_TRUE(EpilogueIsRefused("must be a vec4", [](Emitter& e, HookValues& exports) {
    exports[0] = e.Value(::spv::OpCompositeExtract, Float(e), {exports[0], 1});
  }));
  EXPECT_TRUE(
      EpilogueIsRefused("must be a vec4", [](Emitter& e, HookValues& exports) { exports[0] = Vec4(e); }));
  EXPECT_TRUE(EpilogueIsRefused("nothing defines", [](Emitter&, HookValues& exports) { exports[0] = ~0U; }));
}

TEST(EmitterHooks, InstructionsAreChecked) {
  const auto is_refused = [](std::string_view piece, uint32_t opcode, std::vector<uint32_t> literals) {
    return EpilogueIsRefused(piece, [&](Emitter& e, HookValues& exports) {
      literals.insert(literals.begin(), exports[0]);
      e.Value(opcode, Vec4(e), literals);
    });
  };
  EXPECT_TRUE(is_refused("OpFAdd", ::spv::OpFAdd, {}));
  EXPECT_TRUE(is_refused("%99999, which nothing defines", ::spv::OpFAdd, {99999}));
  EXPECT_TRUE(is_refused("OpNot has operands of the wrong type", ::spv::OpNot, {}));
  EXPECT_TRUE(is_refused("OpLoad has operands of the wrong type", ::spv::OpLoad, {}));
  EXPECT_TRUE(is_refused("OpCompositeExtract has operands of the wrong", ::spv::OpCompositeExtract, {4}));
  EXPECT_TRUE(is_refused("cannot write OpStore", ::spv::OpStore, {}));
  EXPECT_TRUE(is_refused("cannot write opcode 60000", 60000, {}));
  EXPECT_TRUE(is_refused("too many", ::spv::OpCompositeConstruct, std::vector<uint32_t>(70000)));
  EXPECT_TRUE(EpilogueIsRefused("cannot write OpFunctionEnd",
                                [](Emitter& e, HookValues&) { e.Instruction(::spv::OpFunctionEnd, {}); }));
}

TEST(EmitterHooks, TheOperandsOfGlslFunctionsAreChecked) {
  EXPECT_TRUE(EpilogueIsRefused("OpExtInst has operands of the wrong", [](Emitter& e, HookValues& exports) {
    constexpr uint32_t kFMin = 37;
    const uint32_t scalar = e.Constant(::spv::OpConstant, Float(e), {0});
    e.Value(::spv::OpExtInst, Vec4(e), {e.GlslImport(), kFMin, exports[0], scalar});
  }));
}

TEST(EmitterHooks, AnInstructionWithoutOperandsIsRefusedWithNamesToo) {
  for (const uint32_t opcode : {::spv::OpName, ::spv::OpDecorate}) {
    Body body = [&](Emitter& e, HookValues&) { e.Instruction(opcode, {}); };
    EXPECT_TRUE(IsRefused(Pixel(kSimple), "a hook has made the module invalid", {},
                          {.epilogue = HookOf(body), .names = true}));
  }
}

TEST(EmitterHooks, ABlockOfBuiltInsNeedsNoLocation) {
  Body body = [](Emitter& e, HookValues&) {
    const uint32_t block = e.Type(::spv::OpTypeStruct, {Vec4(e)});
    e.Instruction(::spv::OpDecorate, {block, ::spv::DecorationBlock});
    e.Instruction(::spv::OpMemberDecorate, {block, 0, ::spv::DecorationBuiltIn, ::spv::BuiltInFragCoord});
    e.Variable(::spv::StorageClassInput, block);
  };
  EXPECT_TRUE(Translate(Pixel(kSimple), {}, {.epilogue = HookOf(body)}).Has("BuiltIn FragCoord"));
}

TEST(EmitterHooks, ControlFlowIsChecked) {
  EXPECT_TRUE(EpilogueIsRefused("a hook has made the module invalid",
                                [](Emitter& e, HookValues&) { e.Instruction(::spv::OpKill, {}); }));
  EXPECT_TRUE(EpilogueIsRefused("a hook has made the module invalid", [](Emitter& e, HookValues& exports) {
    const uint32_t arm = e.NewId(), join = e.NewId();
    const uint32_t yes = e.Constant(::spv::OpConstantTrue, e.Type(::spv::OpTypeBool, {}), {});
    e.Instruction(::spv::OpBranchConditional, {yes, arm, join});
    e.Instruction(::spv::OpLabel, {arm});
    exports[0] = e.Value(::spv::OpFNegate, Vec4(e), {exports[0]});
    e.Instruction(::spv::OpBranch, {join});
    e.Instruction(::spv::OpLabel, {join});
  }));
}

TEST(EmitterHooks, WhatIsAskedForInTheWrongPlaceIsRefused) {
  EXPECT_TRUE(EpilogueIsRefused("needs Host::defers_kill", [](Emitter& e, HookValues&) { e.Killed(); }));
  EXPECT_TRUE(EpilogueIsRefused("only a prologue", [](Emitter& e, HookValues&) { e.RestrictExports(1); }));
  Body body = [](Emitter& e, HookValues&) { e.WrittenColors(); };
  EXPECT_TRUE(
      IsRefused(Pixel(kSimple), "only the epilogue of a pixel shader", {}, {.prologue = HookOf(body)}));
}

}  // namespace
}  // namespace spvs::test
