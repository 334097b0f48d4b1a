// Which images and samplers a shader has, and in which order.
#pragma once

#include <cstdint>

#include "analyze/survey.h"

namespace spvs::xenos {

// Adds to the survey what the instruction needs, and returns the place of its sampler if it samples.
uint32_t ListDescriptors(const TextureFetch& fetch, Stage stage, const Host& host, Survey& survey);

// The view that an instruction of this dimension reads. A 3D one may read k2DArray instead.
constexpr ImageView ViewOf(Dimension dimension, const Host& host) {
  if (dimension == Dimension::k3D) return ImageView::k3D;
  if (dimension == Dimension::kCube) return ImageView::kCube;
  return host.binds_arrays ? ImageView::k2DArray : ImageView::k2D;
}

// Whether the host's views apply the guest's swizzle.
constexpr bool ViewsSwizzle(const Host& host) {
  return host.texture_swizzle == TextureSwizzle::kView || host.prepares_textures;
}

// The place of an image in Survey::textures, or the size of that list if it is not there.
uint32_t FindImage(const Survey& survey, const TextureInfo& image);

}  // namespace spvs::xenos
