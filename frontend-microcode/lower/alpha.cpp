#include "lower/alpha.h"

#include <array>
#include <cstddef>
#include <cstdint>

#include "analyze/pixel_state.h"
#include "lower/interface.h"
#include "lower/pixel_stage.h"

namespace spvs::xenos {
namespace {

constexpr double kTolerance = 0.001;

Expr AndIfGiven(Expr condition, Expr optional) {
  return optional.id == 0 ? condition : condition && optional;
}

// A Compare is the set of relations that pass. NaN passes only where both less and greater do.
Expr FailsPlacedTest(Context& context, Expr alpha, Expr reference) {
  const DrawField field = context.host.draw.alpha_test;
  const auto bits = [&](Compare compare) { return static_cast<uint32_t>(compare) << field.bit; };
  Expr needed = Select(alpha > reference, kUint, bits(Compare::kGreater), bits(Compare::kNotEqual));
  needed = Select(Equal(alpha, reference), bits(Compare::kEqual), needed);
  needed = Select(alpha < reference, bits(Compare::kLess), needed);
  return NotEqual(context.resources.DrawWord(field) & needed, needed);
}

Expr FailsAlphaTest(Context& context, Expr alpha) {
  // In the order of Compare.
  static constexpr std::array kComparisons{Op::OpFOrdLessThan,      Op::OpFOrdEqual,
                                           Op::OpFOrdLessThanEqual, Op::OpFOrdGreaterThan,
                                           Op::OpFUnordNotEqual,    Op::OpFOrdGreaterThanEqual};
  const Key& key = context.key;
  const DrawLayout& draw = context.host.draw;
  if (!draw.alpha_test && key.alpha_test == Compare::kNever) return context.module.Literal(kBool, 1);
  const Expr reference = context.resources.DrawFloats(draw.alpha_reference, 1);
  if (key.alpha_test_tolerance) alpha = Select(Abs(alpha - reference) < kTolerance, reference, alpha);
  if (draw.alpha_test) return FailsPlacedTest(context, alpha, reference);
  return !Comparison(kComparisons[static_cast<size_t>(key.alpha_test) - 1], alpha, reference);
}

// In Vulkan's order of samples, where the lower of two comes first.
Expr UnditheredThresholds(Module& module, uint32_t samples) {
  if (samples == 1) return module.Literal(kFloat, 1);
  if (samples == 2) return module.Literals(Scalar::kFloat, {1, 0.5});
  return module.Literals(Scalar::kFloat, {0.75, 0.25, 0.5, 1});
}

// 0 to 3. The pattern repeats every two pixels of the host, so that it stays fine at any resolution scale.
Expr DitherOffset(Context& context) {
  const DrawField field = context.host.draw.alpha_to_mask_offsets;
  const Expr is_odd = HostPixel(context.module) & 1;
  const Expr column = is_odd[0] << 2;
  const Expr first_bit = column | is_odd[1] << 1;
  return ToFloat(context.resources.DrawBits(field, 8) >> first_bit & 3);
}

Expr Coverage(Context& context, Expr alpha) {
  Module& module = context.module;
  const uint32_t samples = context.key.samples;
  Expr thresholds = UnditheredThresholds(module, samples);
  if (context.host.draw.alpha_to_mask_offsets)
    thresholds = thresholds - DitherOffset(context) * (0.25 / samples);
  const Expr is_covered = thresholds <= alpha;
  Expr mask = Select(is_covered[0], kUint, 1, 0);
  for (uint32_t sample = 1; sample < samples; ++sample)
    mask = mask | Select(is_covered[sample], kUint, 1U << sample, 0);
  return mask;
}

void MaskSamples(Context& context, Expr alpha, Expr is_written) {
  Module& module = context.module;
  const DrawField is_enabled = context.host.draw.alpha_to_mask;
  const Expr applies =
      is_enabled ? AndIfGiven(context.resources.DrawFlag(is_enabled), is_written) : is_written;
  const auto coverage = [&] { return Coverage(context, alpha); };
  const Expr mask =
      applies.id == 0 ? coverage() : module.ReplaceIf(applies, module.Literal(kUint, UINT32_MAX), coverage);
  const Id word = SampleMaskWord(module, Storage::Output);
  module.Code(Op::OpStore, word, module.Value(Op::OpBitcast, module.Int(), {mask.id}));
}

}  // namespace

void ApplyAlpha(Context& context, Expr alpha, Expr is_written) {
  if (MayTestAlpha(context.key, context.host.draw))
    context.DiscardIf(AndIfGiven(FailsAlphaTest(context, alpha), is_written));
  if (MayMaskByAlpha(context.key, context.host.draw)) MaskSamples(context, alpha, is_written);
}

}  // namespace spvs::xenos
