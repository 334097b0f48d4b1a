#include "lower/pixel_stage.h"

#include <cmath>

#include "lower/formats.h"
#include "lower/interface.h"

namespace spvs::xenos {
namespace {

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

Expr PassesAlphaTest(Context& context, Expr color) {
  // In the order of Compare.
  static constexpr std::array kComparisons{Op::OpFOrdLessThan,      Op::OpFOrdEqual,
                                           Op::OpFOrdLessThanEqual, Op::OpFOrdGreaterThan,
                                           Op::OpFUnordNotEqual,    Op::OpFOrdGreaterThanEqual};
  if (context.key.alpha_test == Compare::kNever) return context.module.Zero(kBool);
  const Expr alpha = color[3];
  return Comparison(kComparisons[static_cast<size_t>(context.key.alpha_test) - 1], alpha,
                    context.resources.DrawFloats(context.host.draw.alpha_reference, 1));
}

}  // namespace

void ReadPixelInputs(Context& context) {
  const Analysis& analysis = context.analysis;
  context.module.ExecutionMode(spv::ExecutionMode::OriginUpperLeft);
  const uint32_t mask = InterpolatorMask(analysis, context.key);
  const uint32_t centroids = analysis.survey.centroid_mask | context.key.centroid_mask;
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((mask >> index & 1) == 0 || !context.IsInputWanted(index) || analysis.parameter_register == index)
      continue;
    const Id input = AtLocation(context.module, Storage::Input, LocationOf(index, analysis, context.key));
    if ((centroids >> index & 1) != 0) context.module.Decorate(input, spv::Decoration::Centroid);
    context.registers.Write(index, kAllLanes, Spread(context.module.Load(kVec4, input)));
  }
  if (analysis.parameter_register && context.IsInputWanted(*analysis.parameter_register)) {
    context.registers.Write(*analysis.parameter_register, kAllLanes, Spread(GeneratedParameters(context)));
  }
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

}  // namespace spvs::xenos
