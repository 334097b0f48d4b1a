#include "lower/stage_io.h"

#include <cmath>
#include <limits>
#include <string>

#include "lower/formats.h"
#include "lower/hooks.h"

namespace spvs::xenos {
namespace {

using Storage = spv::StorageClass;

uint32_t InterpolatorMask(const Analysis& analysis, const Key& key) {
  return analysis.survey.interpolator_mask & key.interpolator_mask;
}

uint32_t LocationOf(uint32_t index, const Analysis& analysis, const Key& key) {
  const uint8_t location = key.interpolator_locations[index];
  return location == kFromShader ? analysis.survey.interpolators[index].location : location;
}

Id AtLocation(Module& module, Storage storage, uint32_t location) {
  const Id variable = module.Declare(storage, module.TypeId(kVec4));
  module.Decorate(variable, spv::Decoration::Location, location);
  return variable;
}

Expr LoadBuiltIn(Module& module, spv::BuiltIn built_in, Shape type) {
  return module.Load(type, module.BuiltIn(built_in, Storage::Input, module.TypeId(type)));
}

Id StoreBuiltIn(spv::BuiltIn built_in, Expr value) {
  Module& module = *value.module;
  const Id variable = module.BuiltIn(built_in, Storage::Output, module.TypeId(value.type));
  module.Store(variable, value);
  return variable;
}

void DeclareModes(Context& context) {
  Module& module = context.module;
  if (context.IsPixelShader()) module.ExecutionMode(spv::ExecutionMode::OriginUpperLeft);
  if (!context.key.legacy_arithmetic) return;
  const auto control = [&](bool is_available, spv::Capability capability, spv::ExecutionMode mode) {
    if (!is_available) return;
    module.Capability(capability);
    module.ExtensionBefore(0x10400, "SPV_KHR_float_controls");
    module.ExecutionMode(mode, 32);
  };
  const Features& features = context.key.features;
  control(features.signed_zero_inf_nan_preserve, spv::Capability::SignedZeroInfNanPreserve,
          spv::ExecutionMode::SignedZeroInfNanPreserve);
  control(features.denorm_flush_to_zero, spv::Capability::DenormFlushToZero,
          spv::ExecutionMode::DenormFlushToZero);
  control(features.rounding_mode_rte, spv::Capability::RoundingModeRTE, spv::ExecutionMode::RoundingModeRTE);
}

// The pixel's column and row and its place in a point sprite, with flags in the sign bits.
Expr GeneratedParameters(Context& context) {
  Module& module = context.module;
  const Primitive primitive = context.key.primitive;
  const Expr pixel = Floor(Shuffle(LoadBuiltIn(module, spv::BuiltIn::FragCoord, kVec4), {0, 1}));
  const Expr sprite = primitive == Primitive::kPoints
                          ? Clamp(LoadBuiltIn(module, spv::BuiltIn::PointCoord, Floats(2)), 0, 1)
                          : module.Zero(Floats(2));
  const Expr flags = Join({!LoadBuiltIn(module, spv::BuiltIn::FrontFacing, kBool),
                           module.Literal(kBool, primitive == Primitive::kPoints),
                           module.Literal(kBool, primitive == Primitive::kLines), module.Zero(kBool)});
  const Expr signs = Select(flags, Uints(4), 0x80000000, 0);
  return FloatFromBits(BitsOf(Join({pixel, sprite})) | signs);
}

void ReadVertexIndex(Context& context) {
  Module& module = context.module;
  const Id variable = module.BuiltIn(spv::BuiltIn::VertexIndex, Storage::Input, module.Int());
  const Id index = module.Value(Op::OpLoad, module.Int(), {variable});
  context.registers.Write(0, kLaneX, Broadcast(module.Compute(Op::OpConvertSToF, kFloat, index)));
}

void ReadInputs(Context& context) {
  const Analysis& analysis = context.analysis;
  const auto is_wanted = [&](uint32_t reg) {
    return context.host.prologue.run || analysis.liveness.In(0)[reg] != 0;
  };
  if (!context.IsPixelShader()) {
    if (is_wanted(0)) ReadVertexIndex(context);
    return;
  }
  const uint32_t mask = InterpolatorMask(analysis, context.key);
  const uint32_t centroids = analysis.survey.centroid_mask | context.key.centroid_mask;
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((mask >> index & 1) == 0 || !is_wanted(index) || analysis.parameter_register == index) continue;
    const Id input = AtLocation(context.module, Storage::Input, LocationOf(index, analysis, context.key));
    if ((centroids >> index & 1) != 0) context.module.Decorate(input, spv::Decoration::Centroid);
    context.registers.Write(index, kAllLanes, Spread(context.module.Load(kVec4, input)));
  }
  if (analysis.parameter_register && is_wanted(*analysis.parameter_register)) {
    context.registers.Write(*analysis.parameter_register, kAllLanes, Spread(GeneratedParameters(context)));
  }
}

Expr ReadWhole(Context& context, uint32_t reg) {
  return Gather(context.module, context.registers.Read(reg, kAllLanes));
}

Expr ToClipSpace(Expr position, const Key& key) {
  if (!key.position_xy_divided && !key.position_z_divided && !key.position_w_reciprocal) return position;
  const Expr one = position.module->Literal(kFloat, 1);
  const Expr w = key.position_w_reciprocal ? one / position[3] : position[3];
  const Expr xy_factor = key.position_xy_divided ? w : one;
  const Expr xyz = Shuffle(position, {0, 1, 2});
  return Join({xyz * Join({xy_factor, xy_factor, key.position_z_divided ? w : one}), w});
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

Expr PassesAlphaTest(Context& context, Expr color) {
  // In the order of Compare.
  static constexpr std::array kComparisons{Op::OpFOrdLessThan,      Op::OpFOrdEqual,
                                           Op::OpFOrdLessThanEqual, Op::OpFOrdGreaterThan,
                                           Op::OpFUnordNotEqual,    Op::OpFOrdGreaterThanEqual};
  if (context.key.alpha_test == Compare::kNever) return context.module.Zero(kBool);
  const Expr alpha = color[3];
  return Comparison(kComparisons[static_cast<size_t>(context.key.alpha_test) - 1], alpha,
                    context.resources.AlphaReference());
}

void WritePixelOutputs(Context& context, const HookValues& exports) {
  Module& module = context.module;
  const Key& key = context.key;
  if (exports[0] != 0 && key.alpha_test != Compare::kAlways) {
    context.DiscardIf(!PassesAlphaTest(context, {&module, exports[0], kVec4}));
  }
  for (uint32_t index = 0; index < kColorCount; ++index) {
    if (exports[index] == 0) continue;
    Expr color{&module, exports[index], kVec4};
    if (key.color_exponents[index] != 0) color = color * std::ldexp(1.0, key.color_exponents[index]);
    if ((key.gamma_mask >> index & 1) != 0) color = Join({EncodeGamma(Shuffle(color, {0, 1, 2})), color[3]});
    module.Store(AtLocation(module, Storage::Output, index), color);
  }
  if (exports[kExportDepth] != 0) {
    module.ExecutionMode(spv::ExecutionMode::DepthReplacing);
    StoreBuiltIn(spv::BuiltIn::FragDepth, Clamp(Expr{&module, exports[kExportDepth], kVec4}[0], 0, 1));
  }
}

}  // namespace

Status CheckInterface(const Analysis& analysis, const Key& key) {
  if (analysis.program.stage == Stage::kVertex && analysis.survey.exports_memory &&
      !key.features.vertex_stores) {
    return Error{
        ErrorCode::kUnsupported,
        "the vertex shader exports memory, and the key says that the device has no vertex-stage stores"};
  }
  const uint32_t mask = InterpolatorMask(analysis, key);
  std::array<uint8_t, kLocationLimit> owners{};  // An index, plus one.
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((mask >> index & 1) == 0) continue;
    const uint32_t location = LocationOf(index, analysis, key);
    if (owners[location] != 0) {
      return Error{ErrorCode::kMalformed, "interpolators " + std::to_string(owners[location] - 1) + " and " +
                                              std::to_string(index) + " are both at location " +
                                              std::to_string(location)};
    }
    owners[location] = static_cast<uint8_t>(index + 1);
  }
  return {};
}

void WritePrologue(Context& context) {
  DeclareModes(context);
  ReadInputs(context);
  if (!context.host.prologue.run) return;
  HookValues values{};
  for (uint32_t reg = 0; reg < kTemporaryCount; ++reg) values[reg] = ReadWhole(context, reg).id;
  const HookValues unhooked = values;
  RunHook(context.host.prologue, context, values);
  for (uint32_t reg = 0; reg < kTemporaryCount; ++reg) {
    if (values[reg] == unhooked[reg] || values[reg] == 0) continue;
    context.registers.Write(reg, kAllLanes, Spread({&context.module, values[reg], kVec4}));
  }
}

void WriteEpilogue(Context& context) {
  const bool is_pixel = context.IsPixelShader();
  if (context.analysis.survey.kills && !context.key.features.demote)
    context.DiscardIf(context.registers.Get(kKilled));

  HookValues exports{};
  const auto read = [&](uint32_t number) {
    const uint32_t reg = ExportRegister(number);
    if (context.analysis.live_at_exit[reg] != 0) exports[number] = ReadWhole(context, reg).id;
  };
  for (uint32_t number = 0; number < kInterpolatorCount; ++number) read(number);
  read(is_pixel ? kExportDepth : kExportPosition);
  read(kExportPoint);

  const HookValues unhooked = exports;
  if (context.host.epilogue.run) RunHook(context.host.epilogue, context, exports);
  if (is_pixel) return WritePixelOutputs(context, exports);
  WriteVertexOutputs(context, exports, unhooked);
}

}  // namespace spvs::xenos
