#include "lower/prepared_texture.h"

#include <array>

#include "analyze/prepared_layout.h"
#include "lower/formats.h"
#include "lower/texel_decode.h"

namespace spvs::xenos {
namespace {

using Layout = PreparedLayout;

constexpr uint32_t kVectorBytes = 16;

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

Fact PreparedReader::HasSignedLanes(Expr flags) {
  return AnyBits(flags, Layout::kFirstSignedLane * kAllLanes);
}

Expr PreparedReader::InSignedLanes(Expr flags, Expr chosen, Expr rest) {
  static_assert(Layout::kFirstSignedLane == 1);
  return Select(AnyBits(flags.module->Literals(Scalar::kUint, {1, 2, 4, 8}), flags), chosen, rest);
}

Expr PreparedReader::WithCurve(Expr flags, Expr texel) const {
  return ReplaceIf(AnyBits(flags, Layout::kIsCurved), texel, [&] {
    const auto [thresholds, weights, floors] =
        std::array{Floats(offsetof(Layout, thresholds)), Floats(offsetof(Layout, weights)),
                   Floats(offsetof(Layout, floors))};
    const Expr saturated = Clamp(texel, 0, 1);
    const Expr curved = GammaSteps(saturated) * weights + floors;
    return Select(saturated < thresholds, curved, texel);
  });
}

Expr PreparedReader::Decode(Expr texel, Fact overrides_point_sampling) const {
  using Numbers = Layout::Numbers;
  Module& module = context_.module;
  const auto load = [&](size_t member) {
    const size_t offset = offsetof(Layout, numbers) + member;
    if (overrides_point_sampling.IsNever()) return Floats(offset);
    const uint32_t first = WordAt(offset) >> 2;
    const uint32_t second = first + sizeof(Numbers) / kVectorBytes;
    const Expr index = Select(overrides_point_sampling.ToExpr(module), kUint, second, first);
    return FloatFromBits(context_.resources.Vector(kFetchConstants, index));
  };
  const auto [scales, rounders, offsets, factors] =
      std::array{load(offsetof(Numbers, scales)), load(offsetof(Numbers, rounders)),
                 load(offsetof(Numbers, offsets)), load(offsetof(Numbers, factors))};
  Expr sum;
  if (SumsRoundToEven(context_.key)) {
    sum = Glsl(spv::GlslStd450::Fma, texel, scales, rounders);
  } else {
    const Expr scaled = texel * scales;
    const Expr rounded = RoundEven(scaled);
    sum = Select(rounders > 0, rounded, scaled) + rounders;
  }
  return Precise(Precise(sum) - offsets) * factors;
}

}  // namespace spvs::xenos
