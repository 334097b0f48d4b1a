#include <cmath>
#include <cstdint>

#include "analyze/pixel_state.h"
#include "lower/alpha.h"
#include "lower/formats.h"
#include "lower/interface.h"
#include "lower/pixel_stage.h"

namespace spvs::xenos {
namespace {

// With fields that are read at run time, the key's hint is the host's word that the draw does not use alpha.
bool TestsEarly(const Context& context, const HookValues& exports) {
  const Key& key = context.key;
  const Survey& survey = context.analysis.survey;
  return key.early_tests && !survey.kills && !survey.exports_memory && exports[kExportDepth] == 0 &&
         !HasFloat24Depth(key) && (exports[0] == 0 || !KeyUsesAlpha(key, context.host.draw));
}

void ApplyAlphaIfWritten(Context& context, Expr color) {
  if (!MayTestAlpha(context.key, context.host.draw) && !MayMaskByAlpha(context.key, context.host.draw))
    return;
  const Analysis& analysis = context.analysis;
  const bool is_from_hook = analysis.survey.exported[kOutputs] == 0;
  if (is_from_hook || (analysis.color_writes.always & 1) != 0) return ApplyAlpha(context, color[3], {});
  if ((analysis.color_writes.tracked & 1) == 0) return;
  const Expr is_written = AnyBits(WrittenColors(context), 1);
  ApplyAlpha(context, color[3], is_written);
}

Expr ApplyExponent(Context& context, Expr color, uint32_t index) {
  if (const DrawField factors = context.host.draw.color_factors)
    return color * context.resources.DrawFloats(factors, 1, index);
  const int8_t exponent = context.key.color_exponents[index];
  return exponent == 0 ? color : color * std::ldexp(1.0, exponent);
}

Expr ApplyGamma(Context& context, Expr color, uint32_t index) {
  const auto encode = [&] { return Join({EncodeGamma(Shuffle(color, {0, 1, 2})), color[3]}); };
  if (const DrawField mask = context.host.draw.gamma_mask) {
    const Expr is_gamma = AnyBits(context.resources.DrawWord(mask), 1U << (mask.bit + index));
    return context.module.ReplaceIf(is_gamma, color, encode);
  }
  return (context.key.gamma_mask >> index & 1) != 0 ? encode() : color;
}

// Rounds a depth of 0 to 1 to 20 bits of mantissa, with denormals below 2^-14, and halves it. Every factor
// is a power of two, so only `rounding` loses anything.
Expr HalvedFloat24(Expr depth, spv::GlslStd450 rounding) {
  constexpr uint32_t kExponentUnit = 1U << 23, kBias = 127, kMantissaBits = 20;
  const Expr exponent =
      Glsl(spv::GlslStd450::UMax, BitsOf(depth) & 0xFF * kExponentUnit, (kBias - 14) * kExponentUnit);
  const Expr inverse = depth.module->Literal(kUint, (2 * kBias + kMantissaBits) * kExponentUnit) - exponent;
  const Expr steps = Glsl(rounding, depth * FloatFromBits(inverse));
  return steps * FloatFromBits(exponent - (kMantissaBits + 1) * kExponentUnit);
}

Expr ToHostDepth(Expr depth, Depth mode) {
  if (mode == Depth::kUnchanged) return depth;
  if (mode == Depth::kHalved) return depth * 0.5;
  return HalvedFloat24(depth,
                       mode == Depth::kFloat24Rounded ? spv::GlslStd450::RoundEven : spv::GlslStd450::Trunc);
}

void WriteDepth(Context& context, Id exported) {
  Module& module = context.module;
  const Depth mode = context.key.depth;
  if (exported == 0 && !HasFloat24Depth(context.key)) return;
  module.ExecutionMode(spv::ExecutionMode::DepthReplacing);
  if (exported == 0 && mode == Depth::kFloat24Truncated) module.ExecutionMode(spv::ExecutionMode::DepthLess);
  // The host's viewport has halved the primitive's own depth.
  const Expr depth = exported != 0 ? Expr{&module, exported, kVec4}[0]
                                   : LoadBuiltIn(module, spv::BuiltIn::FragCoord, kVec4)[2] * 2;
  StoreBuiltIn(spv::BuiltIn::FragDepth, ToHostDepth(Clamp(depth, 0, 1), mode));
}

}  // namespace

Expr WrittenColors(Context& context) {
  const ColorWrites& writes = context.analysis.color_writes;
  if (writes.tracked == 0) return context.module.Literal(kUint, writes.always);
  const Expr tracked = context.registers.Get(kWrittenColors);
  return writes.always == 0 ? tracked : tracked | writes.always;
}

void WritePixelOutputs(Context& context, const HookValues& exports) {
  Module& module = context.module;
  if (TestsEarly(context, exports)) {
    module.ExecutionMode(spv::ExecutionMode::EarlyFragmentTests);
  } else if (exports[0] != 0) {
    ApplyAlphaIfWritten(context, {&module, exports[0], kVec4});
  }
  for (uint32_t index = 0; index < kColorCount; ++index) {
    if (exports[index] == 0) continue;
    const Expr scaled = ApplyExponent(context, {&module, exports[index], kVec4}, index);
    const Expr color = ApplyGamma(context, scaled, index);
    module.Store(AtLocation(module, Storage::Output, index), color);
  }
  WriteDepth(context, exports[kExportDepth]);
}

}  // namespace spvs::xenos
