// Every rule on one function's control flow: structure, block order, and phis that match their edges.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/cfg.h"

namespace spvs::check {

struct FunctionShape {
  uint32_t depth = 0;
  uint32_t loops = 0;
};

class ControlFlowChecker {
 public:
  explicit ControlFlowChecker(const spirv::Module& module);

  Result<FunctionShape> Check(const Cfg& cfg) const;

  // The same verdict without a message, for a caller that expects many functions to fail. `function` is one
  // of the module's, with a body or without.
  std::optional<FunctionShape> ShapeIfStructured(const spirv::Function& function) const;

 private:
  const spirv::Module& module_;
  std::vector<Id> reconverging_;  // The functions under maximal reconvergence, sorted.
};

}  // namespace spvs::check
