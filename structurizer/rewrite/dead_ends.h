// LLVM gives all covered switches of a function one default block that holds only OpUnreachable. As a join it
// would need guards, though nothing ever gets there. So each block that branches to such a dead end gets one
// of its own for the time of planning, which the plan then shows as an added node.
#pragma once

#include "base/index.h"
#include "spirv/module.h"

namespace spvs::rewrite {

class DeadEnds {
 public:
  // `graph` describes `function`.
  DeadEnds(const spirv::Module& module, const spirv::Function& function, const Graph& graph, Arena& arena);

  // The graph to plan. The copies follow the function's own blocks.
  const Graph& graph() const { return graph_; }
  // Makes a plan of graph() a plan of the function.
  Plan WithoutCopies(Plan plan, Arena& arena) const;

 private:
  Graph graph_;
  uint32_t block_count_;
  Vector<BlockId> originals_;  // The dead end that each copy stands for.
};

}  // namespace spvs::rewrite
