// Declarations that every kind of buffer needs.
#pragma once

#include <cstdint>

#include "lower/module.h"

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

}  // namespace spvs::xenos
