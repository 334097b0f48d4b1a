#include "rewrite/value_classes.h"

#include <algorithm>

namespace spvs::rewrite {

using spirv::Instruction;
using spv::Op;

void ValueClasses::Reset(const spirv::Module& module) {
  module_ = &module;
  types_.assign(module.id_count(), {});
  arithmetic_ = added_arithmetic_ = 0;
  is_kernel_ = has_physical_addressing_ = has_buffer_pointers_ = has_workgroup_pointers_ = false;
}

void ValueClasses::NoteCapability(spv::Capability capability) {
  using enum spv::Capability;
  if (capability == Int8) arithmetic_ |= kInt8;
  if (capability == Int16) arithmetic_ |= kInt16;
  if (capability == Float16) arithmetic_ |= kFloat16;
  is_kernel_ |= capability == Kernel;
  has_workgroup_pointers_ |= capability == VariablePointers;
  has_buffer_pointers_ |= capability == VariablePointers || capability == VariablePointersStorageBuffer;
}

void ValueClasses::NoteAddressing(spv::AddressingModel addressing) {
  has_physical_addressing_ =
      addressing == spv::AddressingModel::Physical32 || addressing == spv::AddressingModel::Physical64;
}

void ValueClasses::NoteType(Instruction type) { types_[type[1]] = Classify(type); }

ValueClasses::Type ValueClasses::Classify(Instruction type) const {
  switch (type.op()) {
    case Op::OpTypeBool:
      return {};
    case Op::OpTypeInt:
      return ClassifyNumber(ValueClass::kNarrowInteger, type[2] == 8 ? kInt8 : type[2] == 16 ? kInt16 : 0);
    case Op::OpTypeFloat:
      // A third operand names an encoding other than IEEE, which has capabilities of its own.
      return ClassifyNumber(ValueClass::kNarrowFloat, type[2] == 16 && type.size() == 3 ? kFloat16 : 0);
    case Op::OpTypeVector: {
      const bool is_of_scalars =
          module_->OpOf(type[2]) == Op::OpTypeInt || module_->OpOf(type[2]) == Op::OpTypeFloat;
      return is_of_scalars ? types_[type[2]] : ClassifyComposite(type, 1);
    }
    case Op::OpTypeMatrix:
    case Op::OpTypeArray:
    case Op::OpTypeVectorIdEXT:
    case Op::OpTypeCooperativeMatrixKHR:
    case Op::OpTypeCooperativeMatrixNV:
      return ClassifyComposite(type, 1);
    case Op::OpTypeStruct:
      return ClassifyComposite(type, type.size() - 2);
    case Op::OpTypePointer:
    case Op::OpTypeUntypedPointerKHR:
      if (spv::StorageClass{type[2]} == spv::StorageClass::PhysicalStorageBuffer)
        return {.holds_addresses = true};
      return {.value_class = ValueClass::kPointer,
              .holds_fixed_pointers = !AllowsVariablePointers(spv::StorageClass{type[2]})};
    case Op::OpTypeImage:
    case Op::OpTypeSampler:
      return {is_kernel_ ? ValueClass::kPhiOnly : ValueClass::kHandle};
    case Op::OpTypeSampledImage:
    case Op::OpTypeAccelerationStructureKHR:
    case Op::OpTypeBufferEXT:
    case Op::OpTypeTensorARM:
      return {ValueClass::kHandle};
    case Op::OpTypeVoid:
      return {ValueClass::kVoid};
    default:
      return {ValueClass::kPhiOnly};
  }
}

ValueClasses::Type ValueClasses::ClassifyNumber(ValueClass narrow_class, uint8_t needed) const {
  const uint8_t lacking = needed & ~arithmetic_;
  return lacking != 0 ? Type{narrow_class, lacking} : Type{};
}

ValueClasses::Type ValueClasses::ClassifyComposite(Instruction type, uint32_t member_count) const {
  Type composite{.holds_addresses = type.op() == Op::OpTypeArray && HoldsAddresses(type[2])};
  for (uint32_t word = 2; word < 2 + member_count; ++word) {
    composite.value_class = std::max(composite.value_class, (*this)[type[word]]);
    if (type[word] >= types_.size()) continue;
    composite.lacking |= types_[type[word]].lacking;
    composite.holds_fixed_pointers |= types_[type[word]].holds_fixed_pointers;
  }
  if (IsNarrow(composite.value_class)) composite.value_class = ValueClass::kNarrowComposite;
  return composite;
}

bool ValueClasses::MayBeInPhi(Id type) const {
  const ValueClass value_class = (*this)[type];
  if (value_class == ValueClass::kPointer) return !types_[type].holds_fixed_pointers;
  if (IsNarrow(value_class)) return (types_[type].lacking & ~added_arithmetic_) == 0;
  return value_class <= ValueClass::kPhiOnly;
}

bool ValueClasses::AllowsVariablePointers(spv::StorageClass storage) const {
  return has_physical_addressing_ || (storage == spv::StorageClass::StorageBuffer && has_buffer_pointers_) ||
         (storage == spv::StorageClass::Workgroup && has_workgroup_pointers_);
}

std::vector<spv::Capability> ValueClasses::AddedCapabilities() const {
  std::vector<spv::Capability> added;
  if (added_arithmetic_ & kInt8) added.push_back(spv::Capability::Int8);
  if (added_arithmetic_ & kInt16) added.push_back(spv::Capability::Int16);
  if (added_arithmetic_ & kFloat16) added.push_back(spv::Capability::Float16);
  return added;
}

}  // namespace spvs::rewrite
