// Which lanes of its sources an instruction reads, given which lanes of its result are wanted.
#pragma once

#include "decode/program.h"

namespace spvs::xenos {

constexpr LaneMask FirstLanes(uint32_t count) { return static_cast<LaneMask>((1U << count) - 1); }

// The components of a register that `lanes` of a swizzled source come from.
constexpr LaneMask Components(Swizzle swizzle, LaneMask lanes) {
  return static_cast<LaneMask>((lanes & 1) << swizzle[0] | (lanes >> 1 & 1) << swizzle[1] |
                               (lanes >> 2 & 1) << swizzle[2] | (lanes >> 3 & 1) << swizzle[3]);
}

constexpr LaneMask SourceLanes(VectorOp op, uint32_t source, LaneMask result, bool effect) {
  using enum VectorOp;
  if (op < kDp4) return result;
  const LaneMask effect_lane = effect ? kLaneW : 0;
  switch (op) {
    case kDp3:
      return FirstLanes(3);
    case kDp2add:
      return FirstLanes(source == 2 ? 1 : 2);
    case kCube:
      return source == 0 ? kLaneX | kLaneZ | kLaneW : 0;
    case kDst:
      return result & (kLaneY | (source == 0 ? kLaneZ : kLaneW));
    case kMaxa:
      return result | (source == 0 ? effect_lane : 0);
    default:
      return Info(op).effect == Effect::kPredicate ? (result != 0 ? kLaneX : 0) | effect_lane : kAllLanes;
  }
}

// The lanes of a fetch's raw result that `lanes` of its destination select.
constexpr LaneMask ResultLanes(const FetchOperands& fetch, LaneMask lanes) {
  LaneMask result = 0;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    const Selector selector = fetch.selectors[lane];
    if ((lanes >> lane & 1) != 0 && selector <= Selector::kW) result |= 1 << static_cast<int>(selector);
  }
  return result;
}

// A tfetch1D whose selectors differ has a y as well, which it uses if the fetch constant is not 1D.
constexpr bool IsTwoLane1D(const TextureFetch& fetch) {
  const Swizzle swizzle = fetch.source.swizzle;
  return fetch.op == TextureOp::kFetch && fetch.dimension == Dimension::k1D &&
         (swizzle[0] != swizzle[1] || swizzle[0] != swizzle[2]);
}

constexpr uint32_t SourceWidth(const TextureFetch& fetch) {
  if (fetch.op == TextureOp::kSetLod) return 1;
  if (fetch.op == TextureOp::kGetGradients) return 2;
  if (fetch.op > TextureOp::kSetLod || fetch.dimension >= Dimension::k3D) return 3;
  return fetch.dimension == Dimension::k1D && !IsTwoLane1D(fetch) ? 1 : 2;
}

// Whether the result depends on the instruction's LOD fields.
constexpr bool SelectsMip(const TextureFetch& fetch, LaneMask result) {
  return fetch.op == TextureOp::kFetch || (fetch.op == TextureOp::kGetWeights && (result & kLaneW) != 0);
}

enum class Gradients : uint8_t { kNone, kImplicit, kRegisters };

constexpr Gradients GradientsOf(const TextureFetch& fetch, LaneMask result, Stage stage) {
  if (result == 0) return Gradients::kNone;
  if (fetch.op == TextureOp::kGetComputedLod || fetch.op == TextureOp::kGetGradients)
    return Gradients::kImplicit;
  if (!SelectsMip(fetch, result) || !fetch.computed_lod) return Gradients::kNone;
  if (fetch.register_gradients) return Gradients::kRegisters;
  return stage == Stage::kPixel ? Gradients::kImplicit : Gradients::kNone;
}

}  // namespace spvs::xenos
