// The decorations of the ids that blocks define, whether direct or through groups.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "spirv/module.h"

namespace spvs::check {

class Decorations {
 public:
  explicit Decorations(const spirv::Module& module);

  bool Has(spirv::Id id, spv::Decoration decoration) const;
  // Whether `copy` has every decoration of `original`.
  bool Covers(spirv::Id copy, spirv::Id original) const;
  // The same, for those that describe a value whatever instruction makes it.
  bool CoversThoseOfValue(spirv::Id copy, spirv::Id original) const;

 private:
  // Each decoration is listed with its operands.
  std::map<spirv::Id, std::set<std::vector<uint32_t>>> of_id_;
};

}  // namespace spvs::check
