#include "probe/shader_io.h"

namespace spvs::tools::probe {

using spirv::Id;
using spirv::Section;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

Id ShaderIo::LoadBuiltIn(Id& variable, Id type, spv::BuiltIn which) {
  if (!variable) {
    variable = interface_.emplace_back(b_.Variable(StorageClass::Input, type));
    b_.Decorate(variable, Decoration::BuiltIn, which);
  }
  return b_.Value(Op::OpLoad, type, {variable});
}

Id ShaderIo::FirstComponent(Id& variable, spv::BuiltIn which) {
  const Id vector = LoadBuiltIn(variable, b_.Vector(b_.Uint(), 3), which);
  return b_.Value(Op::OpCompositeExtract, b_.Uint(), {vector, 0});
}

Id ShaderIo::InvocationIndex() {
  if (probe_.stage == Stage::kCompute) return FirstComponent(invocation_, spv::BuiltIn::GlobalInvocationId);
  const Id word = b_.Uint();
  const Id position = LoadBuiltIn(invocation_, b_.Vector(b_.Float(), 4), spv::BuiltIn::FragCoord);
  const auto axis = [&](uint32_t index) {
    return b_.Value(Op::OpConvertFToU, word,
                    {b_.Value(Op::OpCompositeExtract, b_.Float(), {position, index})});
  };
  return b_.Value(Op::OpIAdd, word,
                  {b_.Value(Op::OpIMul, word, {axis(1), b_.UintConstant(kImageWidth)}), axis(0)});
}

Id ShaderIo::DeclareBuffer() {
  const Id array = b_.DistinctType(Op::OpTypeRuntimeArray, {b_.Uint()});
  const Id block = b_.DistinctType(Op::OpTypeStruct, {array});
  const Id buffer = b_.Variable(StorageClass::StorageBuffer, block);
  b_.Decorate(array, Decoration::ArrayStride, 4);
  b_.Decorate(block, Decoration::Block);
  b_.DecorateMember(block, 0, Decoration::Offset, 0);
  if (probe_.stage == Stage::kFragment) b_.DecorateMember(block, 0, Decoration::NonWritable);
  b_.Decorate(buffer, Decoration::DescriptorSet, 0);
  b_.Decorate(buffer, Decoration::Binding, 0);
  return buffer;
}

Id ShaderIo::CellPointer(Id index) {
  const Id pointer = b_.Pointer(StorageClass::StorageBuffer, b_.Uint());
  if (!buffer_) buffer_ = DeclareBuffer();
  return b_.Value(Op::OpAccessChain, pointer, {buffer_, b_.UintConstant(0), index});
}

void ShaderIo::StoreResult(Id cell, Id result) {
  if (probe_.stage == Stage::kCompute) return b_.Code(Op::OpStore, cell, result);
  const Id vec4 = b_.Vector(b_.Float(), 4);
  if (!color_) {
    color_ = interface_.emplace_back(b_.Variable(StorageClass::Output, vec4));
    b_.Decorate(color_, Decoration::Location, 0);
  }
  b_.Code(Op::OpStore, color_, b_.Glsl(spv::GlslStd450::UnpackUnorm4x8, vec4, {result}));
}

// A count, unlike a mask, is the same wherever the driver puts each invocation in the subgroup.
Id ShaderIo::CountLanes(Id condition) {
  b_.Capability(spv::Capability::GroupNonUniformBallot);
  const Id subgroup = b_.UintConstant(static_cast<uint32_t>(spv::Scope::Subgroup));
  const Id uvec4 = b_.Vector(b_.Uint(), 4);
  const Id ballot =
      b_.Value(Op::OpGroupNonUniformBallot, uvec4, {subgroup, condition ? condition : b_.BoolConstant(true)});
  return b_.Value(Op::OpGroupNonUniformBallotBitCount, b_.Uint(),
                  {subgroup, static_cast<uint32_t>(spv::GroupOperation::Reduce), ballot});
}

void ShaderIo::DeclareEntryPoint(Id main) {
  const bool compute = probe_.stage == Stage::kCompute;
  b_.Emit(Section::kEntryPoints, Op::OpEntryPoint,
          compute ? spv::ExecutionModel::GLCompute : spv::ExecutionModel::Fragment, main, "main",
          spirv::Words(interface_));
  if (compute) {
    b_.Emit(Section::kExecutionModes, Op::OpExecutionMode, main, spv::ExecutionMode::LocalSize,
            probe_.workgroup_size(), 1, 1);
  } else {
    b_.Emit(Section::kExecutionModes, Op::OpExecutionMode, main, spv::ExecutionMode::OriginUpperLeft);
  }
}

}  // namespace spvs::tools::probe
