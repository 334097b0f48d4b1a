// OpNames for a debugger, under Host::names. The lowering only notes what its ids stand for, and the text is
// made at the end.
#pragma once

#include <cstdint>

namespace spvs::xenos {

class Context;

// What an id stands for. Most kinds go with a number.
enum class Named : uint8_t {
  kRegister,  // As analyze/registers.h numbers them.
  kRegisterArray,
  kFloatConstant,
  kIndexedFloatConstant,
  kBoolConstant,
  kLoopConstant,
  kDescriptor,       // The stage's texture or sampler of this number.
  kDescriptorArray,  // That of an ImageView, or after those that of samplers.
  kConstantBuffer,
  kAddresses,
  kGuestMemory,
  kVertexTables,
};

struct NameNote {
  uint32_t id;
  Named kind;
  uint32_t number;
};

// Names what was noted, and the inputs and outputs. An id keeps the first name that it gets.
void WriteNames(Context& context);

}  // namespace spvs::xenos
