// What the key and the host together ask of a pixel shader. A field that the host places wins over the key.
#pragma once

#include "spv_structurize/xenos_draw.h"
#include "spv_structurize/xenos_key.h"

namespace spvs::xenos {

inline bool MayTestAlpha(const Key& key, const DrawLayout& draw) {
  return draw.alpha_test || key.alpha_test != Compare::kAlways;
}

inline bool MayMaskByAlpha(const Key& key, const DrawLayout& draw) {
  return draw.alpha_to_mask || key.alpha_to_mask;
}

// Whether it is certain, while translating, that the draw has an alpha test or alpha to mask.
inline bool KeyUsesAlpha(const Key& key, const DrawLayout& draw) {
  return (!draw.alpha_test && key.alpha_test != Compare::kAlways) ||
         (!draw.alpha_to_mask && key.alpha_to_mask);
}

inline bool HasFloat24Depth(const Key& key) { return key.depth >= Depth::kFloat24Truncated; }

// Whether points reach the rasterizer as triangles, which bring their sprite coordinates along.
inline bool HasExpandedPoints(const Key& key) {
  return key.expansion == Expansion::kPoints || key.expansion == Expansion::kPointsByGeometryShader;
}

inline bool DrawsPoints(const Key& key) {
  return key.primitive == Primitive::kPoints || HasExpandedPoints(key);
}

}  // namespace spvs::xenos
