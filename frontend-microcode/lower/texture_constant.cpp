#include "lower/texture_constant.h"

#include <bit>
#include <span>

#include "analyze/texture_descriptors.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kSideBits = 13;  // Of a 2D texture's width or height.
constexpr uint32_t kSideMask = (1U << kSideBits) - 1;
constexpr uint32_t kWidthMask1D = 0xFFFFFF;

}  // namespace

Expr TextureConstant::Word(uint32_t index) {
  if (!Exists()) return context_.module.Zero(kUint);
  Expr& word = words_[index];
  if (word.id == 0) word = context_.resources.FetchConstantWord(6 * fetch_.sampler.fetch_constant + index);
  return word;
}

Expr TextureConstant::Size() {
  if (size_.id != 0) return size_;
  if (Exists()) return size_ = ApplyResolutionScale(ToFloat(AtLockedLevel(GuestSize())));
  const TextureInfo image{fetch_.sampler.fetch_constant, ViewOf(fetch_.dimension, context_.host)};
  return size_ = Head(descriptors_.ImageSize(image), Axes(fetch_));
}

Expr TextureConstant::ToTexels(Expr position) {
  return fetch_.in_texels ? ApplyResolutionScale(position) : position * Size();
}

Expr TextureConstant::GuestSize() {
  const Expr word = Word(2);
  if (fetch_.dimension == Dimension::k3D) {
    const Expr volume = Fields(word, {0, 11, 22}, 0x7FF);
    const Expr stack = Fields(word, {0, kSideBits, 2 * kSideBits}, kSideMask);
    return Choose(IsVolume(), volume, stack) + 1;
  }
  if (fetch_.dimension != Dimension::k1D) return Fields(word, {0, kSideBits}, kSideMask) + 1;
  const Expr has_height = HasHeight().ToExpr(context_.module);
  const Expr width = word & Select(has_height, kUint, kSideMask, kWidthMask1D);
  if (!IsTwoLane1D(fetch_)) return width + 1;
  return Join({width, Select(has_height, Field(word, kSideBits, kSideBits), 0)}) + 1;
}

// A game that reduces one level to the next locks the sampler to a level, and counts in that level's texels.
Expr TextureConstant::AtLockedLevel(Expr size) {
  if (fetch_.op != TextureOp::kFetch || fetch_.dimension != Dimension::k2D || !fetch_.in_texels) return size;
  const auto [lowest, highest] = std::array{Field(Word(4), 2, 4), Field(Word(4), 6, 4)};
  return Glsl(spv::GlslStd450::UMax, size >> Select(Equal(lowest, highest), lowest, 0), 1);
}

Expr TextureConstant::ApplyResolutionScale(Expr texels) {
  const Host& host = context_.host;
  const auto [across, down] = host.resolution_scale;
  if (!host.draw.scaled_textures || (across == 1 && down == 1)) return texels;
  const Expr is_scaled =
      AnyBits(context_.resources.DrawWord(host.draw.scaled_textures), 1U << fetch_.sampler.fetch_constant);
  const std::array factors{std::bit_cast<uint32_t>(static_cast<float>(across)),
                           std::bit_cast<uint32_t>(static_cast<float>(down)), std::bit_cast<uint32_t>(1.0F)};
  return texels * Select(is_scaled,
                         context_.module.FromBits(Scalar::kFloat, std::span(factors).first(texels.width())),
                         1);
}

Fact TextureConstant::IsVolume() { return Exists() ? Fact(Equal(DataDimension(), 2)) : Fact(true); }

Fact TextureConstant::HasHeight() {
  if (Exists()) return NotEqual(DataDimension(), 0);
  return IsTwoLane1D(fetch_) ? Fact(Size()[1] > 1) : Fact(false);
}

Fact TextureConstant::IsWide() {
  if (!Exists()) return false;
  return !HasHeight() && AnyBits(Word(2), kWidthMask1D & ~kSideMask);
}

Fact TextureConstant::IsLinear(Filter filter, uint32_t word, uint32_t bit) {
  if (filter == Filter::kFromConstant) return AnyBits(Word(word), 1U << bit);
  return filter == Filter::kLinear;
}

Fact TextureConstant::IsPointSampled(const SamplerInfo& sampler) {
  uint32_t filter_bits = 0;  // Those of word 3 that must be clear.
  uint32_t linear_bit = 1U << 19;
  for (const Filter filter : {sampler.mag_filter, sampler.min_filter, sampler.mip_filter}) {
    if (filter == Filter::kLinear) return false;
    if (filter == Filter::kFromConstant) filter_bits |= linear_bit;
    linear_bit <<= 2;
  }
  if (sampler.anisotropy == kAnisotropyFromConstant) {
    filter_bits |= 7U << 25;
  } else if (sampler.anisotropy != 0) {
    return false;
  }
  if (filter_bits == 0) return true;
  return Exists() ? Fact(Equal(Word(3) & filter_bits, 0)) : Fact(false);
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
  return module.FromBits(Scalar::kFloat, std::span(bits).first(Axes(fetch)));
}

}  // namespace spvs::xenos
