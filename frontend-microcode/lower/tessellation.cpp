#include "lower/tessellation.h"

#include <array>
#include <cstdint>

#include "lower/interface.h"
#include "lower/vertex_index.h"

namespace spvs::xenos {
namespace {

uint32_t EdgeCount(Domain domain) {
  return domain == Domain::kTriangle || domain == Domain::kTrianglePatch ? 3 : 4;
}

bool IsIndexedByPatch(Domain domain) {
  return domain == Domain::kTrianglePatch || domain == Domain::kQuadPatch;
}

// How many indices the guest's shader is given.
uint32_t IndexCount(Domain domain) { return IsIndexedByPatch(domain) ? 1 : EdgeCount(domain); }

// Vulkan takes these from either stage, but other APIs look in only one.
void DeclareModes(Context& context) {
  using enum spv::ExecutionMode;
  Module& module = context.module;
  module.Capability(spv::Capability::Tessellation);
  module.ExecutionMode(EdgeCount(context.analysis.domain) == 3 ? Triangles : Quads);
  const bool is_discrete = context.key.tessellation_mode == TessellationMode::kDiscrete;
  module.ExecutionMode(is_discrete ? SpacingEqual : SpacingFractionalEven);
  module.ExecutionMode(VertexOrderCw);
}

// A variable with a float for each control point.
Id ControlPoints(Module& module, Storage storage, uint32_t count) {
  const Id variable = module.Declare(storage, module.Array(module.Float(), count));
  module.Decorate(variable, spv::Decoration::Location, 0);
  return variable;
}

Expr LoadControlPoint(Module& module, Id points, Id index) {
  return module.Load(kFloat, module.Chain(Storage::Input, kFloat, points, {index}));
}

struct Levels {
  std::array<Expr, 4> outer;
  std::array<Expr, 2> inner;
};

// The guest lists a patch's edges from its first corner onward, and Vulkan starts at the edge where u is 0.
Levels AdaptiveLevels(Module& module, Id points, uint32_t edges) {
  const auto least = [](Expr a, Expr b) { return Glsl(spv::GlslStd450::FMin, a, b); };
  std::array<Expr, 4> f;
  for (uint32_t edge = 0; edge < edges; ++edge)
    f[edge] = LoadControlPoint(module, points, module.Index(edge));
  if (edges == 3) return {{f[1], f[2], f[0]}, {least(least(f[0], f[1]), f[2])}};
  return {{f[3], f[0], f[1], f[2]}, {least(f[0], f[2]), least(f[3], f[1])}};
}

template <size_t kLength>
void StoreLevels(Module& module, spv::BuiltIn built_in, const std::array<Expr, kLength>& levels,
                 uint32_t count) {
  const Id variable = module.BuiltIn(built_in, Storage::Output, module.Array(module.Float(), kLength));
  module.Decorate(variable, spv::Decoration::Patch);
  for (uint32_t i = 0; i < count; ++i)
    module.Store(module.Chain(Storage::Output, kFloat, variable, {module.Index(i)}), levels[i]);
}

}  // namespace

Status CheckTessellationMode(Domain domain, TessellationMode mode) {
  if (domain == Domain::kNone || mode != TessellationMode::kAdaptive || IsIndexedByPatch(domain)) return {};
  return Error{ErrorCode::kUnsupported,
               "adaptive tessellation needs a triangle patch or a quad patch, since a list's index buffer "
               "holds its control points and not its edges' factors"};
}

uint32_t PatchControlPoints(Domain domain, TessellationMode mode) {
  return mode == TessellationMode::kAdaptive ? EdgeCount(domain) : IndexCount(domain);
}

void WriteFixedVertexStage(Context& context) {
  const Id output = AtLocation(context.module, Storage::Output, 0, kFloat);
  const Expr entry = IndexBufferEntry(context);
  if (context.key.tessellation_mode != TessellationMode::kAdaptive)
    return context.module.Store(output, ToGuestIndex(context, entry));
  const DrawField range = context.host.draw.tessellation_range;
  const Expr lowest = context.resources.DrawFloats(range, 1);
  const Expr highest = context.resources.DrawFloats(range, 1, 1);
  const Expr raised = Glsl(spv::GlslStd450::NMax, FloatFromBits(entry) + 1, lowest);
  context.module.Store(output, Glsl(spv::GlslStd450::NMin, raised, highest));
}

void WriteFixedControlStage(Context& context) {
  Module& module = context.module;
  const Domain domain = context.analysis.domain;
  const TessellationMode mode = context.key.tessellation_mode;
  DeclareModes(context);
  module.ExecutionMode(spv::ExecutionMode::OutputVertices, IndexCount(domain));
  const Id inputs = ControlPoints(module, Storage::Input, PatchControlPoints(domain, mode));
  const Id outputs = ControlPoints(module, Storage::Output, IndexCount(domain));
  const Id point = LoadIntegerBuiltIn(module, spv::BuiltIn::InvocationId).id;

  Levels levels;
  Expr index;
  if (mode == TessellationMode::kAdaptive) {
    levels = AdaptiveLevels(module, inputs, EdgeCount(domain));
    index = ToGuestIndex(context, LoadIntegerBuiltIn(module, spv::BuiltIn::PrimitiveId));
  } else {
    const Expr highest = context.resources.DrawFloats(context.host.draw.tessellation_range, 1, 1);
    levels.outer.fill(highest);
    levels.inner.fill(highest);
    index = LoadControlPoint(module, inputs, point);
  }
  module.Store(module.Chain(Storage::Output, kFloat, outputs, {point}), index);
  StoreLevels(module, spv::BuiltIn::TessLevelOuter, levels.outer, EdgeCount(domain));
  StoreLevels(module, spv::BuiltIn::TessLevelInner, levels.inner, EdgeCount(domain) - 2);
}

// After a patch's index the console puts a code that says how it has permuted the coordinates. It stays 0,
// for no permutation.
void ReadEvaluationInputs(Context& context) {
  Module& module = context.module;
  const Domain domain = context.analysis.domain;
  DeclareModes(context);
  const Lanes coordinates = Spread(LoadBuiltIn(module, spv::BuiltIn::TessCoord, Floats(3)));
  const Lane u = coordinates[0], v = coordinates[1], w = coordinates[2];
  const Id points = ControlPoints(module, Storage::Input, IndexCount(domain));
  const Lane zero = ConstantLane(module, 0), one = ConstantLane(module, 1);
  Lanes p = Broadcast(zero);
  for (uint32_t i = 0; i < IndexCount(domain); ++i)
    p[i] = Lane(LoadControlPoint(module, points, module.Index(i)));

  RegisterFile& registers = context.registers;
  if (domain == Domain::kQuadPatch) {
    registers.Write(0, kAllLanes, {p[0], u, v, one});
  } else if (domain == Domain::kQuad) {
    registers.Write(0, kAllLanes, {u, v, p[0], zero});
    registers.Write(1, kAllLanes, {p[1], p[2], p[3], zero});
  } else {
    registers.Write(0, kAllLanes, {w, v, u, one});
    registers.Write(1, kAllLanes, p);
  }
}

Status CheckEvaluationInputs(const Context& context) {
  using enum spv::BuiltIn;
  if (context.analysis.domain == Domain::kNone) return {};
  for (const spv::BuiltIn built_in : {VertexIndex, InstanceIndex, BaseVertex, BaseInstance, DrawIndex}) {
    if (!context.module.HasInput(built_in)) continue;
    return Error{
        ErrorCode::kMalformed,
        "a tessellated shader has no gl_VertexIndex, gl_InstanceIndex or draw parameters for a hook to read"};
  }
  return {};
}

}  // namespace spvs::xenos
