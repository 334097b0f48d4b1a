#include "lower/vertex_stage.h"

#include <limits>

#include "lower/interface.h"

namespace spvs::xenos {
namespace {

Expr ToClipSpace(Expr position, const Key& key) {
  if (!key.position_xy_divided && !key.position_z_divided && !key.position_w_reciprocal) return position;
  const Expr one = position.module->Literal(kFloat, 1);
  const Expr w = key.position_w_reciprocal ? one / position[3] : position[3];
  const Expr xy_factor = key.position_xy_divided ? w : one;
  const Expr xyz = Shuffle(position, {0, 1, 2});
  return Join({xyz * Join({xy_factor, xy_factor, key.position_z_divided ? w : one}), w});
}

}  // namespace

void ReadVertexInputs(Context& context) {
  if (!context.IsInputWanted(0)) return;
  Module& module = context.module;
  const Id variable = module.BuiltIn(spv::BuiltIn::VertexIndex, Storage::Input, module.Int());
  const Id index = module.Value(Op::OpLoad, module.Int(), {variable});
  context.registers.Write(0, kLaneX, Broadcast(module.Compute(Op::OpConvertSToF, kFloat, index)));
}

void WriteVertexOutputs(Context& context, const HookValues& exports, const HookValues& unhooked) {
  Module& module = context.module;
  const Key& key = context.key;
  const auto exported = [&](uint32_t number) {
    return exports[number] != 0 ? Expr{&module, exports[number], kVec4} : module.Zero(kVec4);
  };
  const auto is_withheld = [&](uint32_t number) { return exports[number] == 0 && unhooked[number] != 0; };
  const uint32_t mask = InterpolatorMask(context.analysis, key);
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((mask >> index & 1) == 0 || is_withheld(index)) continue;
    const Expr value = exported(index);
    module.Store(AtLocation(module, Storage::Output, LocationOf(index, context.analysis, key)), value);
  }

  LaneMask point_lanes = context.analysis.survey.exported[kPointState];
  if (exports[kExportPoint] != unhooked[kExportPoint])
    point_lanes = exports[kExportPoint] != 0 ? kAllLanes : 0;
  if (Has(point_lanes, 0) || key.primitive == Primitive::kPoints) {
    StoreBuiltIn(spv::BuiltIn::PointSize,
                 Has(point_lanes, 0) ? exported(kExportPoint)[0] : module.Literal(kFloat, 1));
  }
  if (is_withheld(kExportPosition)) return;
  Expr position = ToClipSpace(exported(kExportPosition), key);
  if (Has(point_lanes, 2)) {
    // Devices drop every primitive that has a vertex at NaN.
    const Expr is_killed = AnyBits(BitsOf(exported(kExportPoint)[2]), 0x7FFFFFFF);
    position = Select(is_killed, std::numeric_limits<float>::quiet_NaN(), position);
  }
  module.Decorate(StoreBuiltIn(spv::BuiltIn::Position, position), spv::Decoration::Invariant);
}

}  // namespace spvs::xenos
