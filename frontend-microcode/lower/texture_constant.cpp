#include "lower/texture_constant.h"

#include <bit>
#include <span>

#include "analyze/texture_descriptors.h"

namespace spvs::xenos {
namespace {

TextureUse UseOf(const Survey& survey, uint32_t fetch_constant) {
  return {fetch_constant, survey.texture_lanes[fetch_constant], survey.texture_dimensions[fetch_constant],
          survey.samplers};
}

}  // namespace

TextureConstant::TextureConstant(Context& context, Descriptors& descriptors, const TextureFetch& fetch)
    : context_(context), descriptors_(descriptors), fetch_(fetch) {
  if (Exists())
    known_ = KnownTexture(context.key, UseOf(context.analysis.survey, fetch.sampler.fetch_constant));
}

bool TextureConstant::IsPlain() const {
  return !Exists() || (context_.key.plain_textures >> fetch_.sampler.fetch_constant & 1) != 0;
}

bool TextureConstant::MayBeSigned() const {
  if (IsPlain()) return false;
  if (known_) return known_->HasMode(kTwosComplement);
  return (context_.key.signed_textures >> fetch_.sampler.fetch_constant & 1) != 0;
}

bool TextureConstant::IsLinear() const {
  return !known_ && (context_.key.linear_textures >> fetch_.sampler.fetch_constant & 1) != 0;
}

Expr TextureConstant::PreparedFlags() {
  if (prepared_flags_.id == 0) prepared_flags_ = Prepared().Flags();
  return prepared_flags_;
}

Expr TextureConstant::Word(uint32_t index) {
  if (!Exists()) return context_.module.Zero(kUint);
  Expr& word = words_[index];
  if (word.id == 0) word = context_.resources.FetchConstantWord(6 * fetch_.sampler.fetch_constant + index);
  return word;
}

Expr TextureConstant::Size() {
  if (size_.id != 0) return size_;
  if (HasPreparedSize()) return size_ = Prepared().Size();
  if (Exists()) return size_ = ApplyResolutionScale(ToFloat(AtLockedLevel(GuestSize())));
  const TextureInfo image{fetch_.sampler.fetch_constant, ViewOf(fetch_.dimension, context_.host)};
  return size_ = Head(descriptors_.ImageSize(image), Axes(fetch_));
}

Expr TextureConstant::ToTexels(Expr position) {
  return fetch_.in_texels ? ApplyResolutionScale(position) : position * Size();
}

Expr TextureConstant::Normalized(Expr texels) {
  return HasPreparedSize() ? texels * Prepared().TexelSize() : texels / Size();
}

bool TextureConstant::IsScaled() const {
  return context_.host.draw.scaled_textures && context_.host.resolution_scale != std::array<uint8_t, 2>{1, 1};
}

bool TextureConstant::MayLockLevel() const {
  return fetch_.op == TextureOp::kFetch && fetch_.dimension == Dimension::k2D && fetch_.in_texels;
}

bool TextureConstant::HasPreparedSize() const {
  const bool is_flat = fetch_.dimension == Dimension::k2D || fetch_.dimension == Dimension::kCube;
  return context_.host.prepares_textures && is_flat && !IsScaled() && !MayLockLevel();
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
  if (!MayLockLevel()) return size;
  const auto [lowest, highest] = std::array{Field(Word(4), 2, 4), Field(Word(4), 6, 4)};
  return Glsl(spv::GlslStd450::UMax, size >> Select(Equal(lowest, highest), lowest, 0), 1);
}

Expr TextureConstant::ApplyResolutionScale(Expr texels) {
  if (!IsScaled()) return texels;
  const Host& host = context_.host;
  const auto [across, down] = host.resolution_scale;
  const Expr is_scaled =
      AnyBits(context_.resources.DrawWord(host.draw.scaled_textures), 1U << fetch_.sampler.fetch_constant);
  const std::array factors{std::bit_cast<uint32_t>(static_cast<float>(across)),
                           std::bit_cast<uint32_t>(static_cast<float>(down)), std::bit_cast<uint32_t>(1.0F)};
  return texels * Select(is_scaled,
                         context_.module.FromBits(Scalar::kFloat, std::span(factors).first(texels.width())),
                         1);
}

Fact TextureConstant::IsVolume() {
  if (known_) return known_->is_volume != 0;
  return Exists() ? Fact(Equal(DataDimension(), 2)) : Fact(true);
}

Fact TextureConstant::HasHeight() {
  if (known_) return known_->has_height != 0;
  if (Exists()) return NotEqual(DataDimension(), 0);
  return IsTwoLane1D(fetch_) ? Fact(Size()[1] > 1) : Fact(false);
}

Fact TextureConstant::IsWide() {
  if (!Exists()) return false;
  if (known_) return known_->is_wide != 0;
  return !HasHeight() && AnyBits(Word(2), kWidthMask1D & ~kSideMask);
}

Expr TextureConstant::WithLodBias(Expr bias) {
  if (!Exists() || (known_ && !known_->has_lod_bias)) return bias;
  const Expr own = context_.host.prepares_textures ? Prepared().LodBias()
                                                   : SignedToFloat(SignedField(Word(4), 12, 10)) * (1.0 / 32);
  return bias.id == 0 ? own : bias + own;
}

Fact TextureConstant::MagnifiesLinearly() {
  const Filter filter = fetch_.sampler.mag_filter;
  return filter == Filter::kFromConstant ? Fact(AnyBits(Word(3), kLinearMag))
                                         : Fact(filter == Filter::kLinear);
}

std::array<Fact, 2> TextureConstant::VolumeFiltersAreLinear() {
  const auto is_linear = [&](Filter filter, uint32_t bit) -> Fact {
    if (filter != Filter::kFromConstant) return filter == Filter::kLinear;
    return known_ ? Fact((known_->volume_filters & bit) != 0) : Fact(AnyBits(Word(4), bit));
  };
  return {is_linear(fetch_.volume_mag_filter, 1), is_linear(fetch_.volume_min_filter, 2)};
}

Fact TextureConstant::Passes(const FilterTest& test) {
  if (!test.can_hold || test.bits == 0) return test.can_hold;
  if (!Exists()) return false;
  if (known_) return test.HoldsFor(known_->FilterBits());
  return Equal((context_.host.prepares_textures ? PreparedFlags() : Word(3)) & test.bits, test.value);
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
