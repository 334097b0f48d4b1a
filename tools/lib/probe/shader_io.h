// How every probe finds its input and hands over its result: see Stage.
#pragma once

#include "probe/probe.h"
#include "spirv/builder.h"

namespace spvs::tools::probe {

class ShaderIo {
 public:
  using Id = spirv::Id;

  ShaderIo(spirv::Builder& builder, const Probe& probe) : b_(builder), probe_(probe) {}

  // These write into the open block.
  Id InvocationIndex();
  Id WorkgroupIndex() { return FirstComponent(workgroup_, spv::BuiltIn::WorkgroupId); }
  Id CellPointer(Id index);
  // `cell` points to the invocation's word of the buffer.
  void StoreResult(Id cell, Id result);
  // For how many of the invocations that run together the condition holds. Without one, all count.
  Id CountLanes(Id condition = 0);

  // Comes last, since it lists the variables that the others have declared.
  void DeclareEntryPoint(Id main);

 private:
  Id LoadBuiltIn(Id& variable, Id type, spv::BuiltIn which);
  Id FirstComponent(Id& variable, spv::BuiltIn which);
  Id DeclareBuffer();

  spirv::Builder& b_;
  const Probe& probe_;
  std::vector<Id> interface_;
  // Each variable is declared on first need.
  Id invocation_ = 0;
  Id workgroup_ = 0;
  Id buffer_ = 0;
  Id color_ = 0;
};

}  // namespace spvs::tools::probe
