// What every pass of the rewriter reads, and where it gets new ids and memory.
#pragma once

#include "rewrite/globals.h"
#include "rewrite/new_values.h"
#include "rewrite/plan_index.h"
#include "rewrite/source_function.h"
#include "rewrite/tuning.h"

namespace spvs::rewrite {

struct Context {
  const spirv::Module& module;
  const SourceFunction& source;
  const PlanIndex& plan;
  const RewriteTuning& tuning;
  Globals& globals;
  NewValues& values;
  Arena& arena;

  // Whether `value`, old or new, may be used at the top of `node`.
  bool IsAvailableAt(Id value, NodeId node) const {
    const NewValue* made = values.Find(value);
    const BlockId block = source.BlockDefining(value);
    if (made ? !made->node.valid() : !block.valid()) return true;
    const NodeId home = made ? made->node : plan.NodeOf(block);
    return home < node && plan.Dominates(home, node);
  }
};

}  // namespace spvs::rewrite
