// The verifier's view of what lies outside function bodies.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "spirv/module.h"
#include "spv_structurize/base.h"

namespace spvs::check {

// The declarations and function signatures are the same, but for those of added and removed ids.
Status VerifyDeclarations(const spirv::Module& input, const spirv::Module& output);

class Decorations {
 public:
  explicit Decorations(const spirv::Module& module);

  // Whether `copy` has every decoration of `original`.
  bool Covers(spirv::Id copy, spirv::Id original) const;

 private:
  std::map<spirv::Id, std::set<std::vector<uint32_t>>> of_value_;
};

}  // namespace spvs::check
