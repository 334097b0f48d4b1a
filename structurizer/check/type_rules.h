// What SPIR-V and Vulkan allow for the values of each type.
#pragma once

#include <cstdint>
#include <vector>

#include "check/cfg.h"

namespace spvs::check {

// What keeps a type out of phis and variables. A composite has the restrictions of its parts.
enum class Restriction : uint8_t { kFree, kLogicalPointer, kOpaque, kStorageOnly };

const char* Describe(Restriction restriction);

class TypeRules {
 public:
  explicit TypeRules(const spirv::Module& module);

  bool Has(spv::Capability capability) const;
  Restriction RestrictionOf(Id type) const { return FactsOf(type).restriction; }
  // Whether the type or a part of it has offsets or strides.
  bool HasExplicitLayout(Id type) const { return FactsOf(type).has_explicit_layout; }
  // Whether it is a PhysicalStorageBuffer pointer or an array of them.
  bool IsAddress(Id type) const { return FactsOf(type).is_address; }

 private:
  struct Facts {
    Restriction restriction = Restriction::kFree;
    bool has_explicit_layout = false;
    bool is_address = false;
  };

  Facts FactsOf(Id type) const { return type < facts_.size() ? facts_[type] : Facts{}; }
  void NoteLayout(Instruction annotation);
  void NoteType(const spirv::Module& module, Instruction type);
  Restriction StorageOnlyIf(bool lacks_arithmetic) const;
  Restriction RestrictionOfPointer(spv::StorageClass storage) const;

  std::vector<spv::Capability> capabilities_;
  spv::AddressingModel addressing_ = spv::AddressingModel::Logical;
  std::vector<Facts> facts_;
};

}  // namespace spvs::check
