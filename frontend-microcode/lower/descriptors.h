// Images and samplers, found wherever the Host says. Each is declared on first use.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "lower/context.h"

namespace spvs::xenos {

class Descriptors {
 public:
  explicit Descriptors(Context& context) : context_(context), module_(context.module) {}

  // Combines an image of the survey with Survey::samplers[sampler].
  Id SampledImage(const TextureInfo& image, uint32_t sampler);
  // Of the first level, as floats: the width, the height and, for a volume or an array, the depth.
  Expr ImageSize(const TextureInfo& image);

 private:
  // Where one descriptor is, under each way of finding it.
  struct Place {
    uint32_t number;  // Within the stage.
    uint32_t array;   // An ImageView, or kSamplerArray.
    uint32_t fetch_constant;
    bool is_signed;
  };

  Id ImageType(ImageView view);
  Id LoadImage(const TextureInfo& image, Id type);
  Id Load(const Place& place, Id type);
  Expr ArrayIndex(const Place& place);

  static constexpr uint32_t kSamplerArray = 4;  // After one for each ImageView.
  static constexpr size_t kMaxDescriptors = 32 * 4 * 2 + kMaxSamplers;

  Context& context_;
  Module& module_;
  std::array<Id, kMaxDescriptors> variables_{};
  std::array<Id, kSamplerArray + 1> arrays_{};
};

}  // namespace spvs::xenos
