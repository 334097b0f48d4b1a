#include "rewrite/memory_epochs.h"

#include <algorithm>

#include "spirv/effects.h"

namespace spvs::rewrite {

MemoryEpochs::MemoryEpochs(const Context& context)
    : context_(context), epochs_(context.arena, context.source.block_count()) {
  const PlanIndex& plan = context.plan;
  for (const NodeId node : plan.nodes()) {
    if (!plan.IsOriginal(node)) continue;
    const BlockId id = plan.BlockOf(node);
    const spirv::Block& block = context.source[id];
    // A predecessor that comes later in the plan has the epoch 0 so far.
    const auto epoch_on = [&](EdgeId edge) { return epochs_[plan.SourceBlock(edge)].at_end; };
    const std::span arrivals = id == SourceFunction::kEntry ? std::span<const EdgeId>() : plan.Arrivals(id);
    uint32_t epoch = arrivals.empty() ? 0 : epoch_on(arrivals.front());
    if (epoch == 0 || std::ranges::any_of(arrivals, [&](EdgeId edge) { return epoch_on(edge) != epoch; }))
      epoch = block.begin;
    epochs_[id].at_top = epoch;
    for (const spirv::Instruction instruction : context.module.Between(block.phis_end, block.terminator)) {
      if (!spirv::LeavesMemoryAlone(context.module, instruction))
        epoch = context.module.OffsetOf(instruction);
    }
    epochs_[id].at_end = epoch;
  }
}

bool MemoryEpochs::IsUnchanged(Id load, BlockId block) const {
  const Epochs home = epochs_[context_.source.BlockDefining(load)];
  const bool is_in_last_epoch =
      home.at_end == home.at_top || home.at_end < context_.module.DefinitionOf(load).offset;
  return is_in_last_epoch && home.at_end == epochs_[block].at_top;
}

}  // namespace spvs::rewrite
