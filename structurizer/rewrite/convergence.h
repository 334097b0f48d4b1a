// Finds the blocks whose results depend on which invocations run them together, through calls as well.
#pragma once

#include <vector>

#include "base/arena.h"
#include "spirv/module.h"

namespace spvs::rewrite {

// Blocks are indices into Module::blocks().
class Convergence {
 public:
  // The memory of an earlier survey is reused.
  void Survey(const spirv::Module& module, Arena& arena);

  bool IsConvergent(uint32_t block) const { return convergent_.blocks[block] != 0; }
  bool HasSubgroupOperation(uint32_t block) const { return subgroup_.blocks[block] != 0; }
  bool WaitsForOtherSubgroups(uint32_t block) const { return barrier_.blocks[block] != 0; }
  // Whether `instruction` is a subgroup operation, or a call that may reach one.
  bool MayReadOtherLanes(const spirv::Module& module, spirv::Instruction instruction) const;

 private:
  struct Marks {
    std::vector<uint8_t> blocks;
    std::vector<uint8_t> functions;
  };

  static void SpreadToCallers(const spirv::Module& module, Marks& marks, Arena& arena);

  Marks convergent_;
  Marks subgroup_;
  Marks barrier_;
};

}  // namespace spvs::rewrite
