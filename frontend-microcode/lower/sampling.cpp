#include "lower/sampling.h"

#include <algorithm>

#include "analyze/operands.h"
#include "lower/formats.h"
#include "lower/texture_constant.h"

namespace spvs::xenos {
namespace {

enum SignMode : uint8_t { kUnsigned, kTwosComplement, kBiased, kGamma };
constexpr uint32_t kSignModeBits = 0x3FC;     // In word 0: two for each component.
constexpr uint32_t kLowSignModeBits = 0x154;  // The lower of each pair.

// Applies the constant's sign modes, swizzle and exponent.
Expr DecodeTexel(Expr unsigned_texel, Expr signed_texel, Expr word0, Expr word3) {
  const Expr texel = word0.module->ReplaceIf(AnyBits(word0, kSignModeBits), unsigned_texel, [&] {
    const Expr modes = Fields(word0, {2, 4, 6, 8}, 3);
    const Expr biased = unsigned_texel * 2 - 1;
    const Expr linear = DecodeGamma(unsigned_texel);
    Expr result = Select(Equal(modes, kTwosComplement), signed_texel, unsigned_texel);
    result = Select(Equal(modes, kBiased), biased, result);
    return Select(Equal(modes, kGamma), linear, result);
  });
  const Expr selectors = Fields(word3, {1, 4, 7, 10}, 7);
  Expr swizzled = ToFloat(selectors & 1);  // 4 gives 0, and 5 gives 1.
  for (uint32_t c = 0; c < 4; ++c) {
    const Expr is_chosen = Equal(selectors, c);
    swizzled = Select(is_chosen, Shuffle(texel, {c, c, c, c}), swizzled);
  }
  return swizzled * PowerOfTwo(SignedField(word3, 13, 6));
}

// From S and T in [1, 2], and a face.
Expr CubeDirection(Expr st, Expr face_number) {
  const Expr centered = st * 2 - 3;
  const auto [s, t] = std::array{centered[0], centered[1]};
  const Expr face = ToSigned(Clamp(face_number, 0, 5));
  const Expr sign = Select(AnyBits(face, 1), kFloat, -1, 1);
  const auto [minus_t, signed_s] = std::array{-t, s * sign};
  const auto [on_x, on_y, on_z] = std::array{Join({sign, minus_t, -signed_s}), Join({s, sign, t * sign}),
                                             Join({signed_s, minus_t, sign})};
  const Expr on_y_or_z = Select(face < 4, on_y, on_z);
  return Select(face < 2, on_x, on_y_or_z);
}

// Writes the body of one helper function. All of its branches are on constants, so derivatives stay sound.
class SampleWriter {
 public:
  SampleWriter(Context& context, const TextureFetch& fetch, uint32_t sampler, Id& decode_function)
      : context_(context),
        module_(context.module),
        fetch_(fetch),
        constant_(context, fetch),
        sampler_(sampler),
        gradients_(GradientsOf(fetch, kAllLanes, context.analysis.program.stage)),
        decode_function_(decode_function) {}

  Expr Write(Expr source, Expr offsets, const LodOperands& lod) {
    size_ = constant_.Size();
    const Expr position = Head(source, size_.width());
    coordinates_ = fetch_.in_texels ? (position + offsets) / size_ : position + offsets / size_;
    if (fetch_.dimension == Dimension::k1D) coordinates_ = Join({coordinates_, module_.Literal(kFloat, 0.5)});
    if (fetch_.dimension == Dimension::kCube) coordinates_ = CubeDirection(coordinates_, source[2]);
    lod_.bias = lod.bias + constant_.LodBias();
    if (gradients_ == Gradients::kRegisters) {
      lod_.horizontal = ScaleGradient(lod.horizontal, 22);
      lod_.vertical = ScaleGradient(lod.vertical, 27);
    }

    const Expr word0 = constant_.Word(0);
    const Expr word3 = constant_.Word(3);
    const Expr unsigned_texel = SampleView(false);
    Expr signed_texel = unsigned_texel;
    if ((context_.key.signed_textures >> fetch_.sampler.fetch_constant & 1) != 0) {
      // Mode 1 is the pair of bits 01.
      const Expr has_signed = AnyBits(word0 & Unary(Op::OpNot, word0 >> 1), kLowSignModeBits);
      signed_texel = module_.ReplaceIf(has_signed, unsigned_texel, [&] { return SampleView(true); });
    }
    return module_.Call(decode_function_, kVec4, {unsigned_texel, signed_texel, word0, word3},
                        [](const Module::Parameters& in) { return DecodeTexel(in[0], in[1], in[2], in[3]); });
  }

 private:
  // Explicit gradients cannot take a bias, so it goes into their length.
  Expr ScaleGradient(Expr gradient, uint32_t exponent_bit) {
    const Expr scale = Glsl(spv::GlslStd450::Exp2,
                            SignedToFloat(SignedField(constant_.Word(4), exponent_bit, 5)) + lod_.bias);
    if (fetch_.dimension == Dimension::kCube) return gradient * scale;
    Expr scaled = Head(gradient, size_.width()) * scale;
    if (fetch_.in_texels) scaled = scaled / size_;
    return scaled.width() == 1 ? Join({scaled, module_.Zero(kFloat)}) : scaled;
  }

  Expr SampleView(bool is_signed) {
    if (fetch_.dimension != Dimension::k3D) {
      return SampleImage(fetch_.dimension == Dimension::kCube ? ImageView::kCube : ImageView::k2D, is_signed,
                         coordinates_);
    }
    const Expr is_volume = constant_.IsVolume();
    const Expr texel = module_.ReplaceIf(
        is_volume, module_.Zero(kVec4), [&] { return SampleImage(ImageView::k3D, is_signed, coordinates_); });
    return module_.ReplaceIf(!is_volume, texel, [&] { return SampleStack(is_signed); });
  }

  // Vulkan does not filter between layers.
  Expr SampleStack(bool is_signed) {
    const Expr plane = Head(coordinates_, 2);
    TextureConstant constant(context_, fetch_);
    const Expr is_minified = StackLod(plane) > 0;
    const auto [min_is_linear, mag_is_linear] = std::array{constant.IsLinear(fetch_.volume_min_filter, 4, 1),
                                                           constant.IsLinear(fetch_.volume_mag_filter, 4, 0)};
    const Expr is_linear = Select(is_minified, min_is_linear, mag_is_linear);
    const Expr depth = (coordinates_ * size_)[2];
    const Expr position = depth - Select(is_linear, kFloat, 0.5, 0);
    const Expr layer = Floor(position);
    const Expr lower = SampleImage(ImageView::k2DArray, is_signed, Join({plane, layer}));
    const Expr upper = SampleImage(ImageView::k2DArray, is_signed, Join({plane, layer + 1}));
    return Select(is_linear, Glsl(spv::GlslStd450::FMix, lower, upper, position - layer), lower);
  }

  Expr StackLod(Expr plane) {
    if (gradients_ == Gradients::kNone) return lod_.bias;
    const Expr size = Head(size_, 2);
    if (gradients_ == Gradients::kRegisters) {
      const Expr horizontal = Head(lod_.horizontal, 2) * size;
      return LodFromFootprint(horizontal, Head(lod_.vertical, 2) * size);
    }
    const Expr texels = plane * size;
    const Expr horizontal = Unary(Op::OpDPdx, texels);
    return LodFromFootprint(horizontal, Unary(Op::OpDPdy, texels)) + lod_.bias;
  }

  Expr SampleImage(ImageView view, bool is_signed, Expr coordinates) {
    using Operands = spv::ImageOperandsMask;
    const uint32_t texture =
        context_.analysis.survey.TextureOf(fetch_.sampler.fetch_constant, view) + is_signed;
    const Id image = context_.resources.SampledImage(texture, sampler_);
    if (gradients_ == Gradients::kImplicit) {
      return module_.Compute(Op::OpImageSampleImplicitLod, kVec4, image, coordinates.id, Operands::Bias,
                             lod_.bias.id);
    }
    if (gradients_ == Gradients::kNone) {
      return module_.Compute(Op::OpImageSampleExplicitLod, kVec4, image, coordinates.id, Operands::Lod,
                             lod_.bias.id);
    }
    const uint32_t width = view == ImageView::k2DArray ? 2 : coordinates.width();
    const std::array gradients{Head(lod_.horizontal, width).id, Head(lod_.vertical, width).id};
    return module_.Compute(Op::OpImageSampleExplicitLod, kVec4, image, coordinates.id, Operands::Grad,
                           spirv::Words(gradients));
  }

  Context& context_;
  Module& module_;
  const TextureFetch& fetch_;
  TextureConstant constant_;
  uint32_t sampler_;
  Gradients gradients_;
  Id& decode_function_;
  Expr size_;
  Expr coordinates_;  // As Vulkan wants them.
  LodOperands lod_;
};

// Everything about a fetch that its helper depends on. The sampler implies the fetch constant.
uint32_t VariantKey(const TextureFetch& fetch, uint32_t sampler) {
  return sampler << 9 | static_cast<uint32_t>(fetch.dimension) << 7 |
         static_cast<uint32_t>(fetch.volume_mag_filter) << 5 |
         static_cast<uint32_t>(fetch.volume_min_filter) << 3 | fetch.in_texels << 2 |
         fetch.computed_lod << 1 | fetch.register_gradients;
}

}  // namespace

Expr Sampling::Sample(const TextureFetch& fetch, uint32_t sampler, Expr source, const LodOperands& lod) {
  const uint32_t key = VariantKey(fetch, sampler);
  auto variant = std::ranges::lower_bound(variants_, key, {}, &Variant::key);
  if (variant == variants_.end() || variant->key != key) variant = variants_.insert(variant, {key, 0});

  Module& module = context_.module;
  const Expr offsets = TexelOffsets(module, fetch, kEdgeNudge);
  const auto body = [&](const Module::Parameters& in) {
    return SampleWriter(context_, fetch, sampler, decode_function_)
        .Write(in[0], in[1], {in[2], in[3], in[4]});
  };
  if (lod.horizontal.id == 0) return module.Call(variant->function, kVec4, {source, offsets, lod.bias}, body);
  return module.Call(variant->function, kVec4, {source, offsets, lod.bias, lod.horizontal, lod.vertical},
                     body);
}

}  // namespace spvs::xenos
