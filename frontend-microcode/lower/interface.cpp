#include "lower/interface.h"

#include <algorithm>
#include <string>

#include "base/message.h"

namespace spvs::xenos {

uint32_t InterpolatorMask(const Analysis& analysis, const Key& key) {
  return analysis.survey.interpolator_mask & key.interpolator_mask;
}

uint32_t LocationOf(uint32_t index, const Analysis& analysis, const Key& key) {
  const uint8_t location = key.interpolator_locations[index];
  return location == kFromShader ? analysis.survey.interpolators[index].location : location;
}

uint32_t LocationAfterInterpolators(const Analysis& analysis, const Key& key) {
  uint32_t end = 0;
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((key.interpolator_mask >> index & 1) != 0) end = std::max(end, LocationOf(index, analysis, key) + 1);
  }
  return end;
}

Error NotPlaced(const char* need, const char* field) {
  return MakeError(ErrorCode::kMalformed, need, " needs the draw field ", field,
                   ", which the host has not placed");
}

Id AtLocation(Module& module, Storage storage, uint32_t location, Shape type) {
  const Id variable = module.Declare(storage, module.TypeId(type));
  module.Decorate(variable, spv::Decoration::Location, location);
  return variable;
}

Expr LoadIntegerBuiltIn(Module& module, spv::BuiltIn built_in, bool is_flat) {
  const Id variable = module.BuiltIn(built_in, Storage::Input, module.Int(), is_flat);
  return module.Compute(Op::OpBitcast, kUint, module.Value(Op::OpLoad, module.Int(), {variable}));
}

Expr LoadBuiltIn(Module& module, spv::BuiltIn built_in, Shape type) {
  return module.Load(type, module.BuiltIn(built_in, Storage::Input, module.TypeId(type)));
}

Id SampleMaskWord(Module& module, Storage storage) {
  const Id variable = module.BuiltIn(spv::BuiltIn::SampleMask, storage, module.Array(module.Int(), 1),
                                     /*is_flat=*/storage == Storage::Input);
  const Id pointer = module.Pointer(storage, module.Int());
  return module.Value(Op::OpAccessChain, pointer, {variable, module.Index(0)});
}

Id StoreBuiltIn(spv::BuiltIn built_in, Expr value) {
  Module& module = *value.module;
  const Id variable = module.BuiltIn(built_in, Storage::Output, module.TypeId(value.type));
  module.Store(variable, value);
  return variable;
}

Status CheckInterface(const Analysis& analysis, const Key& key) {
  if (analysis.program.stage == Stage::kVertex && analysis.survey.exports_memory &&
      !key.features.vertex_stores) {
    return Error{
        ErrorCode::kUnsupported,
        "the vertex shader exports memory, and the key says that the device has no vertex-stage stores"};
  }
  const uint32_t mask = InterpolatorMask(analysis, key);
  std::array<uint8_t, kLocationLimit> owners{};  // An index, plus one.
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    if ((mask >> index & 1) == 0) continue;
    const uint32_t location = LocationOf(index, analysis, key);
    if (owners[location] != 0) {
      return Error{ErrorCode::kMalformed, "interpolators " + std::to_string(owners[location] - 1) + " and " +
                                              std::to_string(index) + " are both at location " +
                                              std::to_string(location)};
    }
    owners[location] = static_cast<uint8_t>(index + 1);
  }
  return {};
}

}  // namespace spvs::xenos
