#include "lower/texture_fetch.h"

#include "analyze/operands.h"
#include "hooks/hooks.h"
#include "lower/formats.h"

namespace spvs::xenos {
namespace {

// The part of a footprint that counts towards the LOD: not the layers of a stack.
Expr LodAxes(const TextureFetch& fetch, TextureConstant& constant, Expr texels) {
  if (fetch.dimension != Dimension::k3D) return texels;
  const Expr without_layers = texels * texels.module->Literals(Scalar::kFloat, {1, 1, 0});
  return Choose(constant.IsVolume(), texels, without_layers);
}

}  // namespace

void TextureFetchLowering::Lower(const TextureFetch& fetch, uint32_t sampler, const Demand& demand) {
  const LaneMask source_lanes = FirstLanes(SourceWidth(fetch));
  if (demand.vector_effect) {
    const Expr value = context_.Read(fetch.source, source_lanes);
    return context_.registers.Write(RegisterSetBy(fetch.op), source_lanes, Spread(value));
  }
  const LaneMask wanted = ResultLanes(fetch, demand.vector_lanes);
  Lanes result;
  if (wanted != 0) {
    const Expr source = context_.Read(fetch.source, source_lanes);
    if (fetch.op == TextureOp::kFetch) {
      const Fetch seen{.fetch_constant = fetch.sampler.fetch_constant};
      const Expr coordinates = context_.hooks->RunAround(kBeforeTexture, seen, source);
      result = sampling_.Sample(fetch, sampler, coordinates, ReadLodOperands(fetch, wanted));
      if (context_.hooks->RunsAt(kAfterTexture))
        result = Spread(context_.hooks->RunAround(kAfterTexture, seen, Gather(context_.module, result)));
    } else {
      result = fetch.op == TextureOp::kGetGradients ? Derivatives(source) : Query(fetch, source, wanted);
    }
  }
  context_.WriteFetched(fetch, demand.vector_lanes, result);
}

LodOperands TextureFetchLowering::ReadLodOperands(const TextureFetch& fetch, LaneMask wanted) {
  Module& module = context_.module;
  RegisterFile& registers = context_.registers;
  LodOperands lod;
  if (fetch.lod_bias != 0 || fetch.register_lod) lod.bias = module.Literal(kFloat, fetch.lod_bias / 16.0);
  if (fetch.register_lod) lod.bias = lod.bias + registers.Get(kTextureLod);
  if (GradientsOf(fetch, wanted, context_.analysis.program.stage) == Gradients::kRegisters) {
    lod.horizontal = Gather(module, registers.Read(kGradientH, FirstLanes(3)), FirstLanes(3));
    lod.vertical = Gather(module, registers.Read(kGradientV, FirstLanes(3)), FirstLanes(3));
  }
  return lod;
}

Lanes TextureFetchLowering::Derivatives(Expr source) {
  context_.module.Capability(spv::Capability::DerivativeControl);
  const Lanes horizontal = Spread(Unary(Op::OpDPdxCoarse, source));
  const Lanes vertical = Spread(Unary(Op::OpDPdyCoarse, source));
  return {horizontal[0], vertical[0], horizontal[1], vertical[1]};
}

Lanes TextureFetchLowering::Query(const TextureFetch& fetch, Expr source, LaneMask wanted) {
  TextureConstant constant(context_, descriptors_, fetch);
  const Expr texels = constant.ToTexels(Head(source, Axes(fetch)));
  if (fetch.op == TextureOp::kGetComputedLod) return {Lane(ImplicitLod(fetch, constant, texels))};
  if (fetch.op == TextureOp::kGetBorderFraction) return {Lane(BorderFraction(fetch, constant, texels))};

  // The weights must wrap exactly where a nudged point sample moves to the next texel.
  const Expr position = texels + TexelOffsets(context_.module, fetch, -0.5);
  const Expr weights = Glsl(spv::GlslStd450::FMax, position - Floor(position + kEdgeNudge), 0);
  Lanes result = Spread(weights, FirstLanes(weights.width()));
  if (SelectsMip(fetch, wanted)) result[3] = Lane(MipWeight(fetch, constant, texels));
  return result;
}

Expr TextureFetchLowering::ImplicitLod(const TextureFetch& fetch, TextureConstant& constant, Expr texels) {
  const Expr position = LodAxes(fetch, constant, texels);
  const Expr horizontal = Unary(Op::OpDPdx, position);
  return LodFromFootprint(horizontal, Unary(Op::OpDPdy, position));
}

Expr TextureFetchLowering::MipWeight(const TextureFetch& fetch, TextureConstant& constant, Expr texels) {
  const LodOperands operands = ReadLodOperands(fetch, kLaneW);
  const auto footprint = [&](Expr gradient, uint32_t exponent_bit) {
    const Expr scaled = gradient * PowerOfTwo(SignedField(constant.Word(4), exponent_bit, 5));
    // A cube's gradients are of its direction, in which a face is 2 wide.
    if (fetch.dimension == Dimension::kCube) return scaled * (constant.Size()[0] * 0.5);
    return LodAxes(fetch, constant, constant.ToTexels(Head(scaled, texels.width())));
  };

  Expr lod = constant.WithLodBias(operands.bias);
  if (lod.id == 0) lod = context_.module.Zero(kFloat);
  const Gradients gradients = GradientsOf(fetch, kLaneW, context_.analysis.program.stage);
  if (gradients == Gradients::kImplicit) lod = lod + ImplicitLod(fetch, constant, texels);
  if (gradients == Gradients::kRegisters) {
    const Expr horizontal = footprint(operands.horizontal, 22);
    lod = lod + LodFromFootprint(horizontal, footprint(operands.vertical, 27));
  }
  return Glsl(spv::GlslStd450::Fract, Glsl(spv::GlslStd450::NMax, lod, 0));
}

// At the base level, under the magnification filter. A cube has no border.
Expr TextureFetchLowering::BorderFraction(const TextureFetch& fetch, TextureConstant& constant, Expr texels) {
  Module& module = context_.module;
  if (fetch.dimension == Dimension::kCube) return module.Zero(kFloat);
  const Expr positions = texels + TexelOffsets(module, fetch, 0);
  const Expr sizes = constant.Size();
  const Fact is_linear = constant.MagnifiesLinearly();
  const Expr one = module.Literal(kFloat, 1);
  Expr inside = one;
  for (uint32_t axis = 0; axis < positions.width(); ++axis) {
    const Expr mode = Field(constant.Word(0), 10 + 3 * axis, 3);
    const auto [position, size, mirrors] =
        std::array{positions[axis], sizes[axis], mode > kBorderAddressMode};
    const Expr start = Select(mirrors, -size, 0);
    const Expr margin_below = position - start;
    const Expr margin_above = size - position;
    const Expr filtered = Clamp(Glsl(spv::GlslStd450::FMin, margin_below, margin_above) + 0.5, 0, 1);
    const Expr covered = Choose(is_linear, filtered, OneIf(margin_below >= 0 && margin_above > 0));
    inside = inside * Select(mode >= kBorderAddressMode, covered, 1);
  }
  return one - inside;
}

}  // namespace spvs::xenos
