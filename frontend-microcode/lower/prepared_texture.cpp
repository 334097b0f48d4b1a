#include "lower/prepared_texture.h"

#include "analyze/prepared_layout.h"
#include "lower/formats.h"

namespace spvs::xenos {
namespace {

using Layout = PreparedLayout;

constexpr uint32_t kVectorBytes = 16;

Fact HasAnyLane(Expr flags, uint32_t first_lane) { return AnyBits(flags, first_lane * kAllLanes); }

Expr InLanes(Expr flags, double first_lane, Expr chosen, Expr rest) {
  const Expr bits =
      flags.module->Literals(Scalar::kUint, {first_lane, 2 * first_lane, 4 * first_lane, 8 * first_lane});
  return Select(AnyBits(bits, flags), chosen, rest);
}

}  // namespace

uint32_t PreparedReader::WordAt(size_t offset) const {
  return static_cast<uint32_t>(kPreparedTexturesOffset + fetch_constant_ * sizeof(Layout) + offset) / 4;
}

Expr PreparedReader::Floats(size_t offset) const {
  const Expr index = context_.module.Literal(kUint, WordAt(offset) >> 2);
  return FloatFromBits(context_.resources.Vector(kFetchConstants, index));
}

Expr PreparedReader::Flags() const {
  return context_.resources.FetchConstantWord(WordAt(offsetof(Layout, flags)));
}

Expr PreparedReader::LodBias() const {
  return FloatFromBits(context_.resources.FetchConstantWord(WordAt(offsetof(Layout, lod_bias))));
}

Expr PreparedReader::Size() const { return Shuffle(Floats(offsetof(Layout, size)), {0, 1}); }

Expr PreparedReader::TexelSize() const { return Shuffle(Floats(offsetof(Layout, size)), {2, 3}); }

Fact PreparedReader::HasSignedLanes(Expr flags) const { return HasAnyLane(flags, Layout::kFirstSignedLane); }

Expr PreparedReader::Decode(Expr flags, const Samples& samples, Fact overrides_point_sampling) const {
  Module& module = context_.module;
  Expr texel = samples.as_unsigned;
  if (samples.as_signed.id != texel.id)
    texel = InLanes(flags, Layout::kFirstSignedLane, samples.as_signed, texel);
  texel = ReplaceIf(HasAnyLane(flags, Layout::kFirstGammaLane), texel,
                    [&] { return InLanes(flags, Layout::kFirstGammaLane, DecodeGamma(texel), texel); });

  const auto numbers = [&](size_t member) {
    const size_t offset = offsetof(Layout, numbers) + member;
    if (overrides_point_sampling.IsNever()) return Floats(offset);
    const uint32_t first = WordAt(offset) >> 2;
    const uint32_t second = first + sizeof(Layout::Numbers) / kVectorBytes;
    const Expr index = Select(overrides_point_sampling.ToExpr(module), kUint, second, first);
    return FloatFromBits(context_.resources.Vector(kFetchConstants, index));
  };
  const Expr rounded = RoundEven(texel * numbers(offsetof(Layout::Numbers, scales)));
  texel = Select(AnyBits(flags, Layout::kIsFixedPoint), rounded, texel);
  // The product is exact, so it does not matter whether the device fuses it with the sum.
  const Expr product = texel * numbers(offsetof(Layout::Numbers, factors));
  texel = product + Floats(offsetof(Layout, offsets));
  return ReplaceIf(AnyBits(flags, Layout::kHasBiasedFractions), texel, [&] {
    const Expr divided = texel * Floats(offsetof(Layout, divisions));
    const Expr lowest = context_.resources.FetchConstantWord(WordAt(offsetof(Layout, lowest)));
    return Glsl(spv::GlslStd450::FMax, divided, FloatFromBits(lowest));
  });
}

}  // namespace spvs::xenos
