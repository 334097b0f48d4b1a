// Declarations that every kind of buffer needs.
#pragma once

#include <cstdint>

#include "lower/module.h"
#include "spv_structurize/xenos_host.h"

namespace spvs::xenos {

inline Id BlockType(Module& module, Id member, uint32_t offset, bool is_read_only) {
  const Id type = module.DistinctType(Op::OpTypeStruct, {member});
  module.Decorate(type, spv::Decoration::Block);
  module.DecorateMember(type, 0, spv::Decoration::Offset, offset);
  if (is_read_only) module.DecorateMember(type, 0, spv::Decoration::NonWritable);
  return type;
}

// A storage buffer's block, which holds any number of `element`.
inline Id StorageBlockType(Module& module, Shape element, bool is_read_only) {
  module.ExtensionBefore(0x10300, "SPV_KHR_storage_buffer_storage_class");
  const Id array = module.DistinctType(Op::OpTypeRuntimeArray, {module.TypeId(element)});
  module.Decorate(array, spv::Decoration::ArrayStride, 4U * element.width);
  return BlockType(module, array, 0, is_read_only);
}

inline Id Bind(Module& module, spv::StorageClass storage, Id type, Binding binding) {
  const Id variable = module.Declare(storage, type);
  module.Decorate(variable, spv::Decoration::DescriptorSet, binding.set);
  module.Decorate(variable, spv::Decoration::Binding, binding.binding);
  return variable;
}

}  // namespace spvs::xenos
