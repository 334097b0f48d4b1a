#include "lower/vertex_stage.h"

#include <cstdint>

#include "lower/arithmetic.h"
#include "lower/interface.h"
#include "lower/points.h"
#include "lower/rectangle.h"
#include "lower/tessellation.h"
#include "lower/vertex_index.h"
#include "lower/vertex_output.h"

namespace spvs::xenos {
namespace {

bool IsDrawnAsStrip(const Key& key) {
  return key.expansion == Expansion::kPoints || key.expansion == Expansion::kRectangles;
}

Expr ReadGuestIndex(Context& context) {
  Module& module = context.module;
  const DrawLayout& draw = context.host.draw;
  Expr entry;
  if (IsDrawnAsStrip(context.key)) {
    const Expr primitive = HostVertexIndex(module) >> 2;
    entry = ExpandedIndexBufferEntry(
        context, context.rectangle ? primitive * 3 + context.rectangle->guest_vertex() : primitive);
  } else {
    entry = IndexBufferEntry(context);
  }
  if (draw.vertices_per_instance) {
    const Expr instance = LoadIntegerBuiltIn(module, spv::BuiltIn::InstanceIndex);
    entry = entry + instance * context.resources.DrawWord(draw.vertices_per_instance);
  }
  return ToGuestIndex(context, entry);
}

void Output(Context& context, const VertexOutput& output, Expr value) {
  if (context.rectangle) return context.rectangle->Keep(output, value);
  output.Store(value);
}

Expr ToClipSpace(Context& context, Expr position) {
  const Key& key = context.key;
  const DrawLayout& draw = context.host.draw;
  if (!key.position_xy_divided && !key.position_z_divided && !key.position_w_reciprocal &&
      !draw.position_xy_divided && !draw.position_z_divided && !draw.position_w_not_reciprocal) {
    return position;
  }
  const Expr one = context.module.Literal(kFloat, 1);
  Expr w = position[3];
  if (draw.position_w_not_reciprocal) {
    const Expr inverse = one / w;
    w = Select(context.resources.DrawFlag(draw.position_w_not_reciprocal), w, inverse);
  } else if (key.position_w_reciprocal) {
    w = one / w;
  }
  const auto factor = [&](DrawField flag, bool is_divided) {
    if (flag) return Select(context.resources.DrawFlag(flag), w, one);
    return is_divided ? w : one;
  };
  const Expr xy = factor(draw.position_xy_divided, key.position_xy_divided);
  const Expr factors = Join({xy, xy, factor(draw.position_z_divided, key.position_z_divided)});
  return Join({Arithmetic(key).Unfused(Shuffle(position, {0, 1, 2}) * factors), w});
}

Expr ApplyViewport(Context& context, Expr position) {
  const DrawLayout& draw = context.host.draw;
  Resources& resources = context.resources;
  if (!draw.viewport_scale && !draw.viewport_offset) return position;
  const Arithmetic exact(context.key);
  const Expr w = position[3];
  Expr xyz = Shuffle(position, {0, 1, 2});
  if (draw.viewport_scale) xyz = exact.Unfused(xyz * resources.DrawFloats(draw.viewport_scale, 3));
  if (draw.viewport_offset) xyz = xyz + exact.Unfused(resources.DrawFloats(draw.viewport_offset, 3) * w);
  return Join({xyz, w});
}

// `culls` is no value unless a primitive goes when all its vertices are killed.
void WriteDistances(Context& context, Expr position, Expr culls) {
  Module& module = context.module;
  const Key& key = context.key;
  const auto declare = [&](spv::Capability capability, spv::BuiltIn built_in, uint32_t count) -> Id {
    if (count == 0) return 0;
    module.Capability(capability);
    return module.BuiltIn(built_in, Storage::Output, module.Array(module.Float(), count));
  };
  const uint32_t cull_planes = key.clip_planes_cull ? key.clip_planes : 0;
  const Id clip =
      declare(spv::Capability::ClipDistance, spv::BuiltIn::ClipDistance, key.clip_planes - cull_planes);
  const Id cull = declare(spv::Capability::CullDistance, spv::BuiltIn::CullDistance,
                          cull_planes + (culls.id != 0 ? 1 : 0));
  for (uint32_t i = 0; i < key.clip_planes; ++i) {
    const Expr plane = context.resources.DrawFloats(context.host.draw.clip_planes, 4, 4 * i);
    Output(context,
           key.clip_planes_cull ? VertexOutput{VertexOutput::kCullDistance, cull, i}
                                : VertexOutput{VertexOutput::kClipDistance, clip, i},
           module.Compute(Op::OpDot, kFloat, position.id, plane.id));
  }
  if (culls.id != 0)
    Output(context, {VertexOutput::kCullDistance, cull, cull_planes}, Select(culls, kFloat, -1, 1));
}

// What oPts says, once the epilogue has had its turn.
struct PointState {
  PointSize size;
  Expr is_killed;  // No value if no vertex is.
};

PointState ReadPointState(Context& context, Id hooked, Id unhooked) {
  const bool is_replaced = hooked != 0 && hooked != unhooked;
  const LaneMask lanes = is_replaced ? kAllLanes : context.analysis.survey.exported[kPointState];
  // An epilogue that withholds oPts drops the size, but not the kill.
  const Expr value{&context.module, hooked != 0 ? hooked : unhooked, kVec4};
  PointState state;
  if (Has(lanes, 0) && hooked != 0)
    state.size = {value[0], is_replaced || MayLeavePointSize(context.analysis)};
  if (Has(lanes, 2)) state.is_killed = AnyBits(BitsOf(value[2]), 0x7FFFFFFF);
  return state;
}

}  // namespace

Status CheckVertexState(const Analysis& analysis, const Key& key, const Host& host) {
  if (analysis.program.stage != Stage::kVertex) return {};
  if (analysis.needs_domain && analysis.domain == Domain::kNone) {
    return Error{ErrorCode::kMalformed,
                 "the vertex shader takes the inputs of a tessellated patch, and the key has no domain"};
  }
  if (analysis.domain != Domain::kNone && key.expansion != Expansion::kNone)
    return Error{ErrorCode::kMalformed,
                 "a tessellated draw has no points or rectangles for the key to expand"};
  if (Status status = CheckTessellationMode(analysis.domain, key.tessellation_mode); !status) return status;
  if (key.clip_planes != 0 && !host.draw.clip_planes)
    return NotPlaced("a key with clip planes", "clip_planes");
  if (key.expansion == Expansion::kPoints && !host.draw.point_to_clip_radius)
    return NotPlaced("drawing points as strips", "point_to_clip_radius");
  return CheckIndexFields(host.draw);
}

void ReadVertexInputs(Context& context) {
  InitializePointSize(context);
  if (context.analysis.domain != Domain::kNone) return ReadEvaluationInputs(context);
  if (IsDrawnAsStrip(context.key) && context.analysis.survey.exports_memory)
    context.RestrictExports(Equal(HostVertexIndex(context.module) & 3, 0));
  if (context.IsInputWanted(0)) context.registers.Write(0, kLaneX, Broadcast(ReadGuestIndex(context)));
}

void WriteVertexOutputs(Context& context, const HookValues& exports, const HookValues& unhooked) {
  Module& module = context.module;
  const Key& key = context.key;
  const auto value_of = [&](uint32_t number) {
    const Id id = exports[number] != 0 ? exports[number] : unhooked[number];
    return id != 0 ? Expr{&module, id, kVec4} : module.Zero(kVec4);
  };
  const auto is_withheld = [&](uint32_t number) { return exports[number] == 0 && unhooked[number] != 0; };
  const uint32_t mask = InterpolatorMask(context.analysis, key);
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((mask >> index & 1) == 0 || is_withheld(index)) continue;
    const Expr value = value_of(index);
    const Id variable = AtLocation(module, Storage::Output, LocationOf(index, context.analysis, key));
    Output(context, {VertexOutput::kInterpolator, variable}, value);
  }

  const PointState point = ReadPointState(context, exports[kExportPoint], unhooked[kExportPoint]);
  const bool needs_all_killed = key.vertex_kill == VertexKill::kAll;
  Expr position = ToClipSpace(context, value_of(kExportPosition));
  WriteDistances(context, position, needs_all_killed ? point.is_killed : Expr{});
  position = ApplyViewport(context, position);
  if (point.is_killed.id != 0 && !needs_all_killed) position = DropIf(point.is_killed, position);
  position = WritePointOutputs(context, point.size, position);
  // A strip's corners are no position that an epilogue could output in its own way.
  if (is_withheld(kExportPosition) && !IsDrawnAsStrip(key)) return;
  const Id variable = module.BuiltIn(spv::BuiltIn::Position, Storage::Output, module.TypeId(kVec4));
  module.Decorate(variable, spv::Decoration::Invariant);
  Output(context, {VertexOutput::kPosition, variable}, position);
}

}  // namespace spvs::xenos
