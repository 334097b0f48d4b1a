#include <array>
#include <cstdint>
#include <optional>

#include "analyze/pixel_state.h"
#include "lower/interface.h"
#include "lower/pixel_stage.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kSignBit = 0x80000000;

bool IsScaled(const Host& host) { return host.resolution_scale[0] != 1 || host.resolution_scale[1] != 1; }

class InterpolatorReader {
 public:
  explicit InterpolatorReader(Context& context)
      : module_(context.module), is_exact_(context.key.exact_interpolation && !DrawsPoints(context.key)) {}

  Expr Read(uint32_t location, bool at_centroid) {
    if (is_exact_) return FromVertices(location, Weights(at_centroid));
    const Id input = AtLocation(module_, Storage::Input, location);
    if (at_centroid) module_.Decorate(input, spv::Decoration::Centroid);
    return module_.Load(kVec4, input);
  }

 private:
  Expr Weights(bool at_centroid) {
    Expr& weights = at_centroid ? centroid_weights_ : center_weights_;
    if (weights.id != 0) return weights;
    module_.Capability(spv::Capability::FragmentBarycentricKHR);
    module_.Extension("SPV_KHR_fragment_shader_barycentric");
    const Id input = module_.BuiltIn(spv::BuiltIn::BaryCoordKHR, Storage::Input, module_.TypeId(Floats(3)));
    if (!at_centroid) return weights = module_.Load(Floats(3), input);
    // An entry point may have only one variable for a built-in, so that one cannot be decorated Centroid.
    module_.Capability(spv::Capability::InterpolationFunction);
    return weights = Glsl(spv::GlslStd450::InterpolateAtCentroid, {&module_, input, Floats(3)});
  }

  // In this form a value that all three vertices share comes through unchanged.
  Expr FromVertices(uint32_t location, Expr weights) {
    const Id input = module_.Declare(Storage::Input, module_.Array(module_.TypeId(kVec4), 3));
    module_.Decorate(input, spv::Decoration::Location, location);
    module_.Decorate(input, spv::Decoration::PerVertexKHR);
    const auto at = [&](uint32_t vertex) {
      return module_.Load(kVec4, module_.Chain(Storage::Input, kVec4, input, {module_.Index(vertex)}));
    };
    const Expr first = at(0);
    Expr value = first;
    for (uint32_t vertex = 1; vertex < 3; ++vertex) {
      const Expr edge = Precise(at(vertex) - first);
      value = value + edge * weights[vertex];
    }
    return value;
  }

  Module& module_;
  bool is_exact_;
  Expr center_weights_;
  Expr centroid_weights_;
};

void ReadInterpolators(Context& context) {
  const Analysis& analysis = context.analysis;
  const uint32_t mask = InterpolatorMask(analysis, context.key);
  const uint32_t centroids = analysis.survey.centroid_mask | context.key.centroid_mask;
  InterpolatorReader reader(context);
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((mask >> index & 1) == 0 || !context.IsInputWanted(index) || analysis.parameter_register == index)
      continue;
    const Expr value = reader.Read(LocationOf(index, analysis, context.key), (centroids >> index & 1) != 0);
    context.registers.Write(index, kAllLanes, Spread(value));
  }
}

// In the guest's pixels. Scaling comes after rounding, so that a texture which is fetched by position is
// sampled at the host's resolution.
Expr GuestPosition(Context& context) {
  Module& module = context.module;
  const Host& host = context.host;
  Expr position = Floor(Shuffle(LoadBuiltIn(module, spv::BuiltIn::FragCoord, kVec4), {0, 1}));
  if (IsScaled(host)) {
    position = position * module.Literals(Scalar::kFloat,
                                          {1.0 / host.resolution_scale[0], 1.0 / host.resolution_scale[1]});
  }
  // The sign bits are for the flags.
  if (!host.draw.window_offset) return position;
  return Abs(position + context.resources.DrawFloats(host.draw.window_offset, 2));
}

// They are clamped since a pixel's centre may lie outside a sprite that covers some of its samples.
Expr SpriteCoordinates(Context& context) {
  Module& module = context.module;
  if (!HasExpandedPoints(context.key))
    return Clamp(LoadBuiltIn(module, spv::BuiltIn::PointCoord, Floats(2)), 0, 1);
  const uint32_t location = LocationAfterInterpolators(context.analysis, context.key);
  const Id input = AtLocation(module, Storage::Input, location, Floats(2));
  return Clamp(module.Load(Floats(2), input), 0, 1);
}

// Only polygons have a back. The triangles that stand in for a rectangle may face either way.
Expr FacesBack(Context& context) {
  const DrawField is_polygon = context.host.draw.is_polygon;
  if (!is_polygon &&
      (context.key.primitive != Primitive::kTriangles || context.key.expansion != Expansion::kNone)) {
    return context.module.Zero(kBool);
  }
  const Expr faces_back = !LoadBuiltIn(context.module, spv::BuiltIn::FrontFacing, kBool);
  return is_polygon ? faces_back && context.resources.DrawFlag(is_polygon) : faces_back;
}

Expr IsLine(Context& context) {
  if (const DrawField is_line = context.host.draw.is_line) return context.resources.DrawFlag(is_line);
  return context.module.Literal(kBool, context.key.primitive == Primitive::kLines);
}

// The pixel's column and row and its place in a point sprite. The sign bits of x, y and z mark a back face,
// a point and a line.
Expr GeneratedParameters(Context& context) {
  Module& module = context.module;
  const Expr position = GuestPosition(context);
  if (DrawsPoints(context.key)) {
    const Expr bits = BitsOf(Join({position, SpriteCoordinates(context)}));
    return FloatFromBits(bits | module.Literals(Scalar::kUint, {0, kSignBit, 0, 0}));
  }
  const Expr no = module.Zero(kBool);
  const Expr signs = Select(Join({FacesBack(context), no, IsLine(context), no}), Uints(4), kSignBit, 0);
  return FloatFromBits(BitsOf(Join({position, module.Zero(Floats(2))})) | signs);
}

// Outside a point sprite, z and w are zeros. Drivers see that, and fold what is computed from them.
Lanes ParameterLanes(Context& context) {
  Lanes lanes = Spread(GeneratedParameters(context));
  if (DrawsPoints(context.key)) return lanes;
  lanes[2] = lanes[2].Within(Union(ValueRange::Of(0), ValueRange::Of(-0.0F)));
  lanes[3] = ConstantLane(context.module, 0);
  return lanes;
}

// Of the host's pixels within a guest's, this is the one that a primitive covers if it covers the guest's.
Expr IsMiddleHostPixel(Context& context) {
  Module& module = context.module;
  const auto [across, down] = context.host.resolution_scale;
  const Expr pixel = HostPixel(module);
  const Expr scale = module.FromBits(Scalar::kUint, std::array<uint32_t, 2>{across, down});
  const Expr middle = module.FromBits(Scalar::kUint, std::array{across / 2U, down / 2U});
  return !Any(NotEqual(Binary(Op::OpUMod, pixel, scale), middle));
}

// Reading this makes the device run the shader for each sample.
Expr SampleIndex(Module& module) {
  module.Capability(spv::Capability::SampleRateShading);
  return LoadIntegerBuiltIn(module, spv::BuiltIn::SampleId, /*is_flat=*/true);
}

// A device may show each run only its own sample, and then every run counts as the first. That repeats an
// export, which does less harm than losing it where some fixed sample is not covered.
Expr IsFirstCovered(Expr sample) {
  Module& module = *sample.module;
  const Id word = SampleMaskWord(module, Storage::Input);
  const Expr covered = module.Compute(Op::OpBitcast, kUint, module.Value(Op::OpLoad, module.Int(), {word}));
  return Equal(Glsl(spv::GlslStd450::FindILsb, covered), sample);
}

// The console runs the shader once for a pixel. Where the host runs it more often, one run exports memory.
void ChooseShadingRate(Context& context) {
  const Key& key = context.key;
  const Survey& survey = context.analysis.survey;
  if (survey.exports_memory && IsScaled(context.host)) context.RestrictExports(IsMiddleHostPixel(context));

  const bool converts_each_sample =
      HasFloat24Depth(key) && key.samples > 1 && survey.exported[kPositionOrDepth] == 0;
  if (!converts_each_sample && !(key.sample_shading && survey.exports_memory)) return;
  const Expr sample = SampleIndex(context.module);
  if (survey.exports_memory) context.RestrictExports(IsFirstCovered(sample));
}

// Lockstep keeps a quad together, but a device may otherwise ask that of the whole primitive.
void DeclareQuadDerivatives(Context& context) {
  Module& module = context.module;
  if (!context.key.features.quad_derivatives || !context.analysis.lockstep.HasRegions()) return;
  if (module.version() < 0x10300) return;  // The extension needs that version.
  module.Capability(spv::Capability::QuadControlKHR);
  module.Extension("SPV_KHR_quad_control");
  module.ExecutionMode(spv::ExecutionMode::QuadDerivativesKHR);
}

}  // namespace

void ReadPixelInputs(Context& context) {
  context.module.ExecutionMode(spv::ExecutionMode::OriginUpperLeft);
  DeclareQuadDerivatives(context);
  ChooseShadingRate(context);
  ReadInterpolators(context);
  const std::optional<uint8_t> parameters = context.analysis.parameter_register;
  if (parameters && context.IsInputWanted(*parameters))
    context.registers.Write(*parameters, kAllLanes, ParameterLanes(context));
}

Expr HostPixel(Module& module) {
  const Expr position = Shuffle(LoadBuiltIn(module, spv::BuiltIn::FragCoord, kVec4), {0, 1});
  return Unary(Op::OpConvertFToU, position, Scalar::kUint);
}

}  // namespace spvs::xenos
