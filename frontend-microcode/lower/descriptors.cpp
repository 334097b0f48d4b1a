#include "lower/descriptors.h"

#include "analyze/texture_descriptors.h"
#include "base/assert.h"

namespace spvs::xenos {
namespace {

constexpr spv::StorageClass kStorage = spv::StorageClass::UniformConstant;

}  // namespace

Id Descriptors::SampledImage(const TextureInfo& image, uint32_t sampler) {
  const Survey& survey = context_.analysis.survey;
  const Id image_type = ImageType(image.view);
  const Id type = module_.Type(Op::OpTypeSampledImage, {image_type});
  const Place place{static_cast<uint32_t>(survey.textures.size() + sampler), kSamplerArray,
                    image.fetch_constant, false};
  return module_.Value(Op::OpSampledImage, type,
                       {LoadImage(image, image_type), Load(place, module_.Type(Op::OpTypeSampler))});
}

Expr Descriptors::ImageSize(const TextureInfo& image) {
  module_.Capability(spv::Capability::ImageQuery);
  const bool has_depth = image.view == ImageView::k3D || image.view == ImageView::k2DArray;
  const Id loaded = LoadImage(image, ImageType(image.view));
  return ToFloat(
      module_.Compute(Op::OpImageQuerySizeLod, Uints(has_depth ? 3 : 2), loaded, module_.Index(0)));
}

Id Descriptors::ImageType(ImageView view) {
  const spv::Dim dim = view == ImageView::k3D     ? spv::Dim::Dim3D
                       : view == ImageView::kCube ? spv::Dim::Cube
                                                  : spv::Dim::Dim2D;
  return module_.Type(Op::OpTypeImage,
                      {module_.Float(), static_cast<uint32_t>(dim), /*depth*/ 0, view == ImageView::k2DArray,
                       /*multisampled*/ 0, /*sampled*/ 1, static_cast<uint32_t>(spv::ImageFormat::Unknown)});
}

Id Descriptors::LoadImage(const TextureInfo& image, Id type) {
  const uint32_t number = FindImage(context_.analysis.survey, image);
  SPVS_ASSERT(number < context_.analysis.survey.textures.size());
  return Load({number, static_cast<uint32_t>(image.view), image.fetch_constant, image.is_signed}, type);
}

Id Descriptors::Load(const Place& place, Id type) {
  const Host& host = context_.host;
  if (host.texture_source == TextureSource::kBound) {
    const Binding first = context_.IsPixelShader() ? host.pixel_textures : host.vertex_textures;
    Id& variable = variables_[place.number];
    if (variable == 0) variable = module_.Bind(kStorage, type, {first.set, first.binding + place.number});
    return module_.Value(Op::OpLoad, type, {module_.Note(variable, Named::kDescriptor, place.number)});
  }
  Id& array = arrays_[place.array];
  if (array == 0) {
    module_.Capability(spv::Capability::RuntimeDescriptorArray);
    module_.Capability(spv::Capability::SampledImageArrayDynamicIndexing);
    module_.ExtensionBefore(0x10500, "SPV_EXT_descriptor_indexing");
    array = module_.Bind(kStorage, module_.Type(Op::OpTypeRuntimeArray, {type}),
                         place.array == kSamplerArray ? host.sampler_array : host.image_arrays[place.array]);
    module_.Note(array, Named::kDescriptorArray, place.array);
  }
  const Expr index = ArrayIndex(place);
  const Id pointer = module_.Value(Op::OpAccessChain, module_.Pointer(kStorage, type), {array, index.id});
  return module_.Note(module_.Value(Op::OpLoad, type, {pointer}), Named::kDescriptor, place.number);
}

Expr Descriptors::ArrayIndex(const Place& place) {
  const DrawLayout& draw = context_.host.draw;
  const DrawField table =
      place.array == kSamplerArray ? draw.sampler_indices : draw.image_indices[place.array];
  if (!table)
    return context_.resources.Word(context_.IsPixelShader() ? kPixelDescriptors : kVertexDescriptors,
                                   place.number);
  const Expr index = context_.resources.DrawWord(table, place.fetch_constant);
  return place.is_signed ? index + 1 : index;
}

}  // namespace spvs::xenos
