// Sorts a module's types by the ways in which their values may get from one block to another.
#pragma once

#include <cstdint>
#include <vector>

#include "spirv/module.h"

namespace spvs::rewrite {

using spirv::Id;

// A composite has the last of its members' classes.
enum class ValueClass : uint8_t {
  kPlain,    // It may be in a phi or a variable.
  kPhiOnly,  // We know too little of the type to put it in a variable.
  kPointer,  // It is a pointer other than a buffer address.
  kHandle,   // It is an image, a sampler or the like, which no phi or variable may hold.
  // The module may only load, store and convert these, since it lacks Int8, Int16 or Float16.
  kNarrowInteger,    // It is a scalar or a vector.
  kNarrowFloat,      // It is a scalar or a vector.
  kNarrowComposite,  // It is a matrix, array or struct, which cannot even be converted.
  kVoid,
};

constexpr bool IsNarrow(ValueClass value_class) {
  return value_class >= ValueClass::kNarrowInteger && value_class <= ValueClass::kNarrowComposite;
}

class ValueClasses {
 public:
  // Forgets the last module, but keeps its memory.
  void Reset(const spirv::Module& module);
  // These take the module's declarations in order.
  void NoteCapability(spv::Capability capability);
  void NoteAddressing(spv::AddressingModel addressing);
  void NoteType(spirv::Instruction type);

  ValueClass operator[](Id type) const {
    return type < types_.size() ? types_[type].value_class : ValueClass::kPhiOnly;
  }
  // Whether a phi may hold a value of `type`. A pointer's own definition may still forbid it.
  bool MayBeInPhi(Id type) const;
  bool MayBeInVariable(Id type) const { return (*this)[type] != ValueClass::kPhiOnly && MayBeInPhi(type); }
  // Whether `type` is a buffer address or an array of them.
  bool HoldsAddresses(Id type) const { return type < types_.size() && types_[type].holds_addresses; }
  bool has_physical_addressing() const { return has_physical_addressing_; }

  // Makes the module declare the capabilities that let a phi hold a narrow type.
  void AllowInPhi(Id type) { added_arithmetic_ |= types_[type].lacking; }
  std::vector<spv::Capability> AddedCapabilities() const;

 private:
  enum Arithmetic : uint8_t { kInt8 = 1, kInt16 = 2, kFloat16 = 4 };
  // Being aligned as a word lets the table be cleared in bulk.
  struct alignas(uint32_t) Type {
    ValueClass value_class = ValueClass::kPlain;
    uint8_t lacking = 0;  // These bits of Arithmetic are what makes it narrow.
    bool holds_addresses = false;
    bool holds_fixed_pointers = false;  // It has a pointer that the module may not choose at run time.
  };

  Type Classify(spirv::Instruction type) const;
  Type ClassifyNumber(ValueClass narrow_class, uint8_t needed) const;
  Type ClassifyComposite(spirv::Instruction type, uint32_t member_count) const;
  bool AllowsVariablePointers(spv::StorageClass storage) const;

  const spirv::Module* module_ = nullptr;
  std::vector<Type> types_;  // This has an entry for each id.
  uint8_t arithmetic_ = 0, added_arithmetic_ = 0;
  bool is_kernel_ = false;
  bool has_physical_addressing_ = false;
  bool has_buffer_pointers_ = false, has_workgroup_pointers_ = false;
};

}  // namespace spvs::rewrite
