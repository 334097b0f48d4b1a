#include "driver-fuzz/partner.h"

#include "probe/probe.h"
#include "spirv/builder.h"

namespace spvs::tools::fuzz {
namespace {

using spirv::Id;
using spirv::Section;
using spv::Op;
using spv::StorageClass;

class PartnerWriter {
 public:
  PartnerWriter() {
    b_.Capability(spv::Capability::Shader);
    b_.BeginFunction(main_, b_.Void());
    b_.Label(b_.NewId());
  }

  std::vector<uint32_t> WriteVertexShader(const std::vector<Slot>& slots) && {
    const Id index = Declare(StorageClass::Input, b_.Uint());
    b_.Decorate(index, spv::Decoration::BuiltIn, spv::BuiltIn::VertexIndex);
    state_ = b_.Value(Op::OpLoad, b_.Uint(), {index});
    const Id position = Declare(StorageClass::Output, b_.Vector(b_.Float(), 4));
    b_.Decorate(position, spv::Decoration::BuiltIn, spv::BuiltIn::Position);
    b_.Code(Op::OpStore, position, NextValue({.count = 4}));
    for (const Slot& slot : slots) {
      const Id variable = Declare(StorageClass::Output, slot);
      b_.Code(Op::OpStore, variable, NextValue(slot));
    }
    return Finish(spv::ExecutionModel::Vertex);
  }

  std::vector<uint32_t> WriteFragmentShader(const std::vector<Slot>& slots) && {
    Id sum = b_.FloatConstant(1);
    for (const Slot& slot : slots) {
      const Id variable = Declare(StorageClass::Input, slot);
      const bool is_float = slot.kind == Slot::Kind::kFloat;
      if (!is_float || slot.bits == 64) b_.Decorate(variable, spv::Decoration::Flat);
      const Id value = b_.Value(Op::OpLoad, TypeOf(slot), {variable});
      for (uint32_t i = 0; i < slot.count; ++i) {
        Id part = slot.count == 1 ? value : b_.Value(Op::OpCompositeExtract, ScalarOf(slot), {value, i});
        if (!is_float || slot.bits != 32) {
          part = b_.Value(is_float ? Op::OpFConvert : Op::OpConvertUToF, b_.Float(), {part});
        }
        // Squaring stops the driver from moving the sum into the vertex stage.
        sum = b_.Value(Op::OpFAdd, b_.Float(), {b_.Value(Op::OpFMul, b_.Float(), {sum, sum}), part});
      }
    }
    b_.Code(Op::OpStore, Declare(StorageClass::Output, Slot{}), sum);
    b_.Emit(Section::kExecutionModes, Op::OpExecutionMode, main_, spv::ExecutionMode::OriginUpperLeft);
    return Finish(spv::ExecutionModel::Fragment);
  }

 private:
  Id ScalarOf(const Slot& slot) {
    const bool is_float = slot.kind == Slot::Kind::kFloat;
    if (slot.bits == 16) b_.Capability(spv::Capability::StorageInputOutput16);
    if (slot.bits == 16) b_.Capability(is_float ? spv::Capability::Float16 : spv::Capability::Int16);
    if (slot.bits == 64) b_.Capability(is_float ? spv::Capability::Float64 : spv::Capability::Int64);
    return is_float ? b_.Type(Op::OpTypeFloat, {slot.bits})
                    : b_.Type(Op::OpTypeInt, {slot.bits, slot.kind == Slot::Kind::kSigned});
  }
  Id TypeOf(const Slot& slot) {
    return slot.count == 1 ? ScalarOf(slot) : b_.Vector(ScalarOf(slot), slot.count);
  }

  Id Declare(StorageClass storage, Id type) { return interface_.emplace_back(b_.Variable(storage, type)); }
  Id Declare(StorageClass storage, const Slot& slot) {
    const Id variable = Declare(storage, TypeOf(slot));
    b_.Decorate(variable, spv::Decoration::Location, slot.location);
    if (slot.component != 0) b_.Decorate(variable, spv::Decoration::Component, slot.component);
    return variable;
  }

  Id NextValue(const Slot& slot) {
    std::vector<Id> parts;
    for (uint32_t i = 0; i < slot.count; ++i) {
      state_ = b_.Value(Op::OpIMul, b_.Uint(), {state_, b_.UintConstant(probe::kMultiplier)});
      const bool is_float = slot.kind == Slot::Kind::kFloat;
      const Op convert = is_float ? Op::OpConvertUToF : slot.bits == 32 ? Op::OpBitcast : Op::OpSConvert;
      parts.push_back(ScalarOf(slot) == b_.Uint() ? state_ : b_.Value(convert, ScalarOf(slot), {state_}));
    }
    return slot.count == 1 ? parts[0] : b_.Value(Op::OpCompositeConstruct, TypeOf(slot), parts);
  }

  std::vector<uint32_t> Finish(spv::ExecutionModel model) {
    b_.Code(Op::OpReturn);
    b_.EndFunction();
    b_.Emit(Section::kEntryPoints, Op::OpEntryPoint, model, main_, "main", spirv::Words(interface_));
    std::vector<uint32_t> words;
    b_.Finish(probe::kSpirvVersion, words);
    return words;
  }

  spirv::Builder b_;
  const Id main_ = b_.NewId();
  std::vector<Id> interface_;
  Id state_ = 0;
};

}  // namespace

std::vector<uint32_t> VertexShaderWriting(const std::vector<Slot>& slots) {
  return PartnerWriter().WriteVertexShader(slots);
}

std::vector<uint32_t> FragmentShaderReading(const std::vector<Slot>& slots) {
  return PartnerWriter().WriteFragmentShader(slots);
}

}  // namespace spvs::tools::fuzz
