#include "lower/points.h"

#include <bit>
#include <cstdint>

#include "lower/arithmetic.h"
#include "lower/interface.h"
#include "lower/vertex_index.h"
#include "lower/vertex_output.h"

namespace spvs::xenos {
namespace {

// What oPts.x holds until it is written. A shader may well write -1 itself, and that has to be clamped, so
// this is the next float.
constexpr uint32_t kUnwritten = std::bit_cast<uint32_t>(-1.0F) + 1;

bool WritesSize(const Context& context) { return Has(context.analysis.survey.exported[kPointState], 0); }

// The width, or the width and the height, in pixels.
Expr Diameter(Context& context, PointSize size, uint32_t width) {
  const Expr own = size.value.id != 0 ? Splat(size.value, width) : Expr{};
  if (own.id != 0 && !size.may_be_negative) return own;
  const DrawField field = context.host.draw.point_size;
  const Expr given =
      field ? context.resources.DrawFloats(field, width) : context.module.Literal(Floats(width), 1);
  return own.id != 0 ? Select(own < 0, given, own) : given;
}

// Vulkan demands a size above 0, even of a point that is dropped.
Expr WriteDevicePoint(Context& context, PointSize size, Expr position) {
  const bool is_point = context.key.primitive == Primitive::kPoints;
  if (size.value.id == 0 && !is_point) return position;
  const Expr diameter = Diameter(context, size, 1);
  if (size.value.id == 0 && !context.host.draw.point_size) {
    StoreBuiltIn(spv::BuiltIn::PointSize, diameter);
    return position;
  }
  const Expr is_visible = diameter > 0;
  StoreBuiltIn(spv::BuiltIn::PointSize, Select(is_visible, diameter, 1));
  return is_point ? DropIf(!is_visible, position) : position;
}

void WriteAfterInterpolators(Context& context, Expr value) {
  const uint32_t location = LocationAfterInterpolators(context.analysis, context.key);
  context.module.Store(AtLocation(context.module, Storage::Output, location, value.type), value);
}

Expr WriteSpriteCorner(Context& context, PointSize size, Expr position) {
  Module& module = context.module;
  const Expr sides = module.Literals(Scalar::kUint, {2, 1});
  const Expr is_far_side = AnyBits(Splat(HostVertexIndex(module), 2), sides);
  WriteAfterInterpolators(context, OneIf(is_far_side));

  const Expr to_radius = context.resources.DrawFloats(context.host.draw.point_to_clip_radius, 2);
  const Expr w = position[3];
  const Arithmetic exact(context.key);
  const Expr radius = exact.Unfused(exact.Unfused(Diameter(context, size, 2) * to_radius) * w);
  const Expr step = Select(is_far_side, radius, -radius);
  return Join({Shuffle(position, {0, 1}) + step, position[2], w});
}

}  // namespace

void InitializePointSize(Context& context) {
  if (!MayLeavePointSize(context.analysis)) return;
  Module& module = context.module;
  const Expr start = module.Literal(kFloat, WritesSize(context) ? std::bit_cast<float>(kUnwritten) : -1);
  context.registers.Write(kPointState, kLaneX, Broadcast(Lane::Constant(start.id)));
}

// The bits are compared as signed integers, as in Xenia, which gives NaN a place at either end.
void ClampPointSize(Context& context) {
  if (!WritesSize(context)) return;
  const DrawLayout& draw = context.host.draw;
  Module& module = context.module;
  const Expr written = BitsOf(Gather(module, context.registers.Read(kPointState, kLaneX), kLaneX));
  const Expr lowest =
      draw.point_size_min ? context.resources.DrawWord(draw.point_size_min) : module.Zero(kUint);
  Expr bits = Glsl(spv::GlslStd450::SMax, written, lowest);
  if (draw.point_size_max)
    bits = Glsl(spv::GlslStd450::SMin, bits, context.resources.DrawWord(draw.point_size_max));
  Expr size = FloatFromBits(bits);
  if (MayLeavePointSize(context.analysis)) size = Select(Equal(written, kUnwritten), -1, size);
  context.registers.Write(kPointState, kLaneX, Broadcast(size));
}

Expr WritePointOutputs(Context& context, PointSize size, Expr position) {
  if (context.analysis.domain != Domain::kNone) return position;
  switch (context.key.expansion) {
    case Expansion::kNone:
      return WriteDevicePoint(context, size, position);
    case Expansion::kPointsByGeometryShader:
      WriteAfterInterpolators(context, size.value.id != 0 ? size.value : context.module.Literal(kFloat, -1));
      return position;
    case Expansion::kPoints:
      return WriteSpriteCorner(context, size, position);
    default:
      return position;
  }
}

}  // namespace spvs::xenos
