#include "lower/texture_constant.h"

#include <bit>

#include "analyze/operands.h"

namespace spvs::xenos {

Expr TextureConstant::Word(uint32_t index) {
  Expr& word = words_[index];
  if (word.id == 0) word = context_.resources.FetchConstantWord(6 * fetch_.sampler.fetch_constant + index);
  return word;
}

Expr TextureConstant::Size() {
  const Expr word = Word(2);
  if (fetch_.dimension == Dimension::k1D) return ToFloat(Field(word, 0, 24) + 1);
  if (fetch_.dimension != Dimension::k3D) return ToFloat(Fields(word, {0, 13}, 0x1FFF) + 1);
  const Expr volume = Fields(word, {0, 11, 22}, 0x7FF);
  const Expr stack = Fields(word, {0, 13, 26}, 0x1FFF);
  return ToFloat(Select(IsVolume(), volume, stack) + 1);
}

Expr TextureConstant::IsLinear(Filter filter, uint32_t word, uint32_t bit) {
  if (filter == Filter::kFromConstant) return AnyBits(Word(word), 1U << bit);
  return context_.module.Literal(kBool, filter == Filter::kLinear);
}

Expr Head(Expr vector, uint32_t count) { return Gather(*vector.module, Spread(vector), FirstLanes(count)); }

Expr LodFromFootprint(Expr horizontal, Expr vertical) {
  Module& module = *horizontal.module;
  const Id glsl = module.GlslImport();
  const auto [width, height] =
      std::array{module.Compute(Op::OpExtInst, kFloat, glsl, spv::GlslStd450::Length, horizontal.id),
                 module.Compute(Op::OpExtInst, kFloat, glsl, spv::GlslStd450::Length, vertical.id)};
  return Glsl(spv::GlslStd450::Log2, Glsl(spv::GlslStd450::FMax, width, height));
}

Expr TexelOffsets(Module& module, const TextureFetch& fetch, double extra) {
  std::array<uint32_t, 3> bits{};
  for (size_t i = 0; i < bits.size(); ++i)
    bits[i] = std::bit_cast<uint32_t>(static_cast<float>(fetch.offsets[i] * 0.5 + extra));
  return module.FromBits(Scalar::kFloat, std::span(bits).first(Axes(fetch.dimension)));
}

}  // namespace spvs::xenos
