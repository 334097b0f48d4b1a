#include "lower/sampling.h"

#include <algorithm>
#include <array>

#include "analyze/operands.h"
#include "analyze/texture_descriptors.h"
#include "lower/fact.h"
#include "lower/known_texels.h"
#include "lower/texel_format.h"
#include "lower/texture_constant.h"

namespace spvs::xenos {
namespace {

using spv::GlslStd450;

// How far inside its texel a point sample is kept. That picks the same texel as the centre would, since
// devices round to 1/256 of a texel, and unlike the centre it leaves the derivatives for choosing a level.
constexpr double kPointMargin = 1.0 / 64;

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

// Coordinates for texel `position` of a 1D texture that is cut into the rows of an image. The sampler would
// apply the address mode to each row, so that is done here.
Expr PlaceInRows(Expr position, Expr width, Expr address_mode, Expr image_size) {
  const Expr mirrors = AnyBits(address_mode, 1);
  const Expr period = Select(mirrors, width * 2, width);
  const Expr phase = Select(mirrors, kFloat, 0.5, 0);
  const Expr period_start = Floor(position / period + phase) * period;
  const Expr wrapped = position - Select(address_mode < kFirstClampMode, period_start, 0);
  const Expr addressed = Select(mirrors, Abs(wrapped), wrapped);
  const Expr inside = Clamp(addressed, 0.5, width - 0.5);

  const auto [row_length, rows] = std::array{image_size[0], image_size[1]};
  const Expr quotient = Floor(inside / row_length);
  const Expr row = Glsl(GlslStd450::FMin, quotient, rows - 1);
  const Expr in_row = inside - row * row_length;
  const Expr column = Clamp(in_row, 0.5, row_length - 0.5);
  const Expr is_border = address_mode >= kBorderAddressMode && (addressed < 0 || addressed >= width);
  return Join({Select(is_border, -1, column), row + 0.5}) / image_size;
}

bool HasOffsets(const TextureFetch& fetch) { return fetch.offsets != decltype(fetch.offsets){}; }

// Writes one sample. All of its branches are on constants, so derivatives stay sound.
class SampleWriter {
 public:
  SampleWriter(Context& context, Descriptors& descriptors, const TextureFetch& fetch, uint32_t sampler)
      : context_(context),
        module_(context.module),
        descriptors_(descriptors),
        fetch_(fetch),
        constant_(context, descriptors, fetch),
        fetch_constant_(fetch.sampler.fetch_constant),
        sampler_(sampler),
        gradients_(GradientsOf(fetch, kAllLanes, context.analysis.program.stage)) {}

  // Such a sample has no branch, and is hardly longer than a call.
  bool IsShort() const {
    const auto& known = constant_.known();
    return known && known->is_wide == 0 && fetch_.dimension != Dimension::k3D &&
           !ReadsHostSwizzle(context_.host);
  }

  Lanes Write(Expr source, Expr offsets, const LodOperands& lod, TexelDecoder& decoder) {
    lod_.bias = constant_.WithLodBias(lod.bias);
    if (lod_.bias.id == 0 && gradients_ != Gradients::kImplicit) lod_.bias = module_.Zero(kFloat);
    if (gradients_ == Gradients::kRegisters) {
      lod_.horizontal = ScaleGradient(lod.horizontal, 22);
      lod_.vertical = ScaleGradient(lod.vertical, 27);
    }
    is_point_sampled_ = constant_.Passes(PointSampling(Sampler()));
    Locate(source, offsets);

    if (constant_.IsPlain()) return Spread(SampleView(false));
    if (const auto& known = constant_.known(); known && !ReadsHostSwizzle(context_.host))
      return SampleKnown(*known);
    return Spread(context_.host.prepares_textures ? SamplePrepared() : SampleAnyFormat(decoder));
  }

 private:
  const SamplerInfo& Sampler() const { return context_.analysis.survey.samplers[sampler_]; }

  Expr SampleAnyFormat(TexelDecoder& decoder) {
    const TexelFormat format = TexelFormat::Of(context_, fetch_constant_);
    const Expr as_unsigned = SampleView(false);
    const Fact has_signed = constant_.MayBeSigned() ? format.HasMode(kTwosComplement) : Fact(false);
    const Expr as_signed = ReplaceIf(has_signed, as_unsigned, [&] { return SampleView(true); });
    return decoder.Decode(format, {as_unsigned, as_signed, is_point_sampled_});
  }

  Lanes SampleKnown(const TextureClass& texture) {
    const bool reads_unsigned =
        texture.HasMode(kUnsigned) || texture.HasMode(kBiased) || texture.HasMode(kGamma);
    const Samples samples{reads_unsigned ? SampleView(false) : Expr{},
                          texture.HasMode(kTwosComplement) ? SampleView(true) : Expr{}, is_point_sampled_};
    return DecodeKnown(context_, texture, samples);
  }

  Expr SamplePrepared() {
    const PreparedReader prepared = constant_.Prepared();
    const Expr flags = constant_.PreparedFlags();
    Expr texel = SampleView(false);
    if (constant_.MayBeSigned())
      texel = PreparedReader::WithSignedLanes(flags, texel, [&] { return SampleView(true); });
    if (!constant_.IsLinear()) texel = prepared.WithCurve(flags, texel);
    const FilterTest by_constant = PointSampling({});
    if (PointSampling(Sampler()) == by_constant && may_blend_layers_.IsNever())
      return prepared.Decode(texel, false);
    const Fact is_point_constant = constant_.Passes(by_constant);
    return prepared.Decode(texel, Differ(is_point_sampled_, is_point_constant));
  }

  // Explicit gradients cannot take a bias, so it goes into their length.
  Expr ScaleGradient(Expr gradient, uint32_t exponent_bit) {
    const Expr scale =
        Glsl(GlslStd450::Exp2, SignedToFloat(SignedField(constant_.Word(4), exponent_bit, 5)) + lod_.bias);
    if (fetch_.dimension == Dimension::kCube) return gradient * scale;
    Expr scaled = Head(gradient, Axes(fetch_)) * scale;
    if (fetch_.in_texels) scaled = constant_.Normalized(constant_.ToTexels(scaled));
    return fetch_.dimension == Dimension::k1D ? WithY(scaled, 0) : scaled;
  }

  // Two lanes from those of a 1D instruction, with `y` where the instruction or the texture has none.
  Expr WithY(Expr lanes, double y) {
    const Expr flat = Join({lanes[0], module_.Literal(kFloat, y)});
    return lanes.width() == 1 ? flat : Choose(constant_.HasHeight(), lanes, flat);
  }

  void Locate(Expr source, Expr offsets) {
    const Expr position = Head(source, Axes(fetch_));
    const auto in_texels = [&] {
      const Expr shift = offsets + kEdgeNudge;
      return constant_.ToTexels(position) + shift;
    };
    if (fetch_.in_texels) {
      coordinates_ = constant_.Normalized(in_texels());
    } else if (fetch_.dimension == Dimension::k3D) {
      coordinates_ = position + constant_.Normalized(offsets + kEdgeNudge);
    } else {
      coordinates_ = LocateOnPlane(position, offsets);
    }

    if (fetch_.dimension == Dimension::kCube) coordinates_ = CubeDirection(coordinates_, source[2]);
    if (fetch_.dimension == Dimension::k1D) {
      coordinates_ = WithY(coordinates_, 0.5);
      // The size may first be read in this branch, since nothing after it needs the size.
      coordinates_ = ReplaceIf(constant_.IsWide(), coordinates_, [&] { return LocateWide(in_texels()[0]); });
    }
    if (fetch_.dimension == Dimension::k3D) {
      is_volume_ = constant_.IsVolume();
      if (!is_volume_.IsAlways()) LocateLayers(in_texels()[2]);
    }
  }

  // Only point filters need a nudge, so the commonest fetch uses its coordinates as they are, and does not
  // even read the texture's size.
  Expr LocateOnPlane(Expr position, Expr offsets) {
    const Fact is_bilinear = constant_.Passes(BilinearSampling(Sampler()));
    if (!HasOffsets(fetch_)) {
      return ReplaceIf(!is_bilinear, position, [&] {
        TextureConstant within_branch = constant_;
        return position + within_branch.Normalized(Nudged(within_branch, position, offsets));
      });
    }
    if (!is_bilinear.IsAlways()) constant_.Size();  // It is needed both in the branch and after it.
    const Expr shift = ReplaceIf(!is_bilinear, offsets, [&] { return Nudged(constant_, position, offsets); });
    return position + constant_.Normalized(shift);
  }

  Expr Nudged(TextureConstant& constant, Expr position, Expr offsets) {
    const Fact keeps_to_texel = Fact(fetch_.dimension == Dimension::k2D) && is_point_sampled_;
    if (keeps_to_texel.IsNever()) return offsets + kEdgeNudge;
    const Expr texels = RoundedProduct(context_.key, position, constant.Size());
    const Expr fraction = Glsl(GlslStd450::Fract, HasOffsets(fetch_) ? texels + offsets : texels);
    Expr nudge = Clamp(fraction, kPointMargin, 1 - kPointMargin) - fraction;
    nudge = Choose(keeps_to_texel, nudge, module_.Literal(nudge.type, kEdgeNudge));
    return HasOffsets(fetch_) ? offsets + nudge : nudge;
  }

  // The image tells whether the host has cut the texture into rows. Either view may be a placeholder.
  Expr LocateWide(Expr texel) {
    const auto size_of = [&](bool is_signed) {
      return Head(
          descriptors_.ImageSize({fetch_constant_, ViewOf(fetch_.dimension, context_.host), is_signed}), 2);
    };
    Expr image_size = size_of(false);
    if (constant_.MayBeSigned()) image_size = Glsl(GlslStd450::FMax, image_size, size_of(true));
    const auto [width, address_mode] = std::array{constant_.Size()[0], Field(constant_.Word(0), 10, 3)};
    const Expr in_rows = PlaceInRows(texel, width, address_mode, image_size);
    return Select(image_size[1] > 1, in_rows, coordinates_);
  }

  // Vulkan does not filter between the layers of a stack.
  void LocateLayers(Expr depth) {
    const auto [magnifies_linearly, minifies_linearly] = constant_.VolumeFiltersAreLinear();
    const Expr layers = constant_.Size()[2];
    may_blend_layers_ =
        gradients_ == Gradients::kNone ? magnifies_linearly : magnifies_linearly || minifies_linearly;
    layer_ = ReplaceIf(may_blend_layers_, Floor(depth), [&] {
      Fact is_linear = true;
      if (gradients_ != Gradients::kNone) {
        const Fact is_minified = LayersPerPixel(depth, layers) > 1;
        is_linear = (is_minified && minifies_linearly) || (!is_minified && magnifies_linearly);
      }
      const Expr between = depth - 0.5;
      return Choose(is_linear, between, Floor(depth));
    });
    layer_ = Clamp(layer_, 0, layers - 1);
    is_point_sampled_ = is_point_sampled_ && (is_volume_ || !may_blend_layers_);
  }

  Expr LayersPerPixel(Expr depth, Expr layers) {
    const auto longer = [](const std::array<Expr, 2>& steps) {
      const Expr horizontal = Abs(steps[0]);
      return Glsl(GlslStd450::FMax, horizontal, Abs(steps[1]));
    };
    if (gradients_ == Gradients::kRegisters) return longer({lod_.horizontal[2], lod_.vertical[2]}) * layers;
    const Expr unbiased = longer({Unary(Op::OpDPdx, depth), Unary(Op::OpDPdy, depth)});
    return lod_.bias.id == 0 ? unbiased : unbiased * Glsl(GlslStd450::Exp2, lod_.bias);
  }

  Expr SampleView(bool is_signed) {
    const ImageView view = ViewOf(fetch_.dimension, context_.host);
    if (view == ImageView::k2DArray)
      return SampleImage(view, is_signed, Join({coordinates_, module_.Zero(kFloat)}));
    if (view != ImageView::k3D) return SampleImage(view, is_signed, coordinates_);
    const Expr texel = ReplaceIf(is_volume_, module_.Zero(kVec4),
                                 [&] { return SampleImage(view, is_signed, coordinates_); });
    return ReplaceIf(!is_volume_, texel, [&] { return SampleStack(is_signed); });
  }

  Expr SampleStack(bool is_signed) {
    const Expr plane = Head(coordinates_, 2);
    const Expr below = Floor(layer_);
    const Expr lower = SampleImage(ImageView::k2DArray, is_signed, Join({plane, below}));
    return ReplaceIf(may_blend_layers_, lower, [&] {
      const Expr upper =
          SampleImage(ImageView::k2DArray, is_signed, Join({plane, Glsl(GlslStd450::Ceil, layer_)}));
      const Expr weight = layer_ - below;
      const Expr blended = Glsl(GlslStd450::FMix, lower, upper, weight);
      return Select(weight > 0, blended, lower);
    });
  }

  Expr SampleImage(ImageView view, bool is_signed, Expr coordinates) {
    using Operands = spv::ImageOperandsMask;
    const Id image = descriptors_.SampledImage({fetch_constant_, view, is_signed}, sampler_);
    if (gradients_ == Gradients::kImplicit) {
      if (lod_.bias.id == 0)
        return module_.Compute(Op::OpImageSampleImplicitLod, kVec4, image, coordinates.id);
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
  Descriptors& descriptors_;
  const TextureFetch& fetch_;
  TextureConstant constant_;
  uint8_t fetch_constant_;
  uint32_t sampler_;
  Gradients gradients_;
  Expr coordinates_;  // As Vulkan wants them.
  Expr layer_;        // Of a stack. Its fraction is the weight of the next one.
  LodOperands lod_;
  Fact is_point_sampled_ = false;
  Fact is_volume_ = false;
  Fact may_blend_layers_ = false;
};

// Everything about a fetch that its helper depends on. The sampler implies the fetch constant.
uint32_t VariantKey(const TextureFetch& fetch, uint32_t sampler, bool has_bias) {
  return sampler << 12 | has_bias << 11 | HasOffsets(fetch) << 10 | IsTwoLane1D(fetch) << 9 |
         static_cast<uint32_t>(fetch.dimension) << 7 | static_cast<uint32_t>(fetch.volume_mag_filter) << 5 |
         static_cast<uint32_t>(fetch.volume_min_filter) << 3 | fetch.in_texels << 2 |
         fetch.computed_lod << 1 | fetch.register_gradients;
}

}  // namespace

Lanes Sampling::Sample(const TextureFetch& fetch, uint32_t sampler, Expr source, const LodOperands& lod) {
  Module& module = context_.module;
  if (fetch.dimension == Dimension::kCube && fetch.offsets[2] != 0)
    source = source + module.Literals(Scalar::kFloat, {0, 0, fetch.offsets[2] * 0.5});
  const Expr offsets = HasOffsets(fetch) ? TexelOffsets(module, fetch, 0) : module.Zero(Floats(Axes(fetch)));
  SampleWriter writer(context_, descriptors_, fetch, sampler);
  if (writer.IsShort()) return writer.Write(source, offsets, lod, decoder_);

  const bool has_bias = lod.bias.id != 0;
  const uint32_t key = VariantKey(fetch, sampler, has_bias);
  auto variant = std::ranges::lower_bound(variants_, key, {}, &Variant::key);
  if (variant == variants_.end() || variant->key != key) variant = variants_.insert(variant, {key, 0});
  const Expr bias = has_bias ? lod.bias : module.Zero(kFloat);
  const auto body = [&](const Module::Parameters& in) {
    return Gather(module, writer.Write(in[0], in[1], {has_bias ? in[2] : Expr{}, in[3], in[4]}, decoder_));
  };
  if (lod.horizontal.id == 0)
    return Spread(module.Call(variant->function, kVec4, {source, offsets, bias}, body));
  return Spread(
      module.Call(variant->function, kVec4, {source, offsets, bias, lod.horizontal, lod.vertical}, body));
}

}  // namespace spvs::xenos
