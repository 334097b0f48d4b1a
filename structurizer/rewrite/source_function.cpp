#include "rewrite/source_function.h"

#include "base/dominators.h"

namespace spvs::rewrite {

AncestorTree<BlockId> SourceFunction::FindDominators(Arena& arena) const {
  const std::span offsets = arena.Array<uint32_t>(block_count() + 1);
  for (const BlockId block : blocks())
    offsets[block.value + 1] = offsets[block.value] + (*this)[block].target_count;
  return spvs::FindDominators({offsets, module_.targets(function_)}, arena);
}

}  // namespace spvs::rewrite
