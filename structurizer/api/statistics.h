#pragma once

#include "spv_structurize/c_api.h"
#include "spv_structurize/structurize.h"

namespace spvs {

static_assert(sizeof(spvs_statistics) == sizeof(Statistics), "a member is missing from one of the two");

inline spvs_statistics ToC(const Statistics& statistics) {
  return {.functions = statistics.functions,
          .changed_functions = statistics.changed_functions,
          .blocks = statistics.blocks,
          .loops = statistics.loops,
          .irreducible_loops = statistics.irreducible_loops,
          .added_blocks = statistics.added_blocks,
          .removed_blocks = statistics.removed_blocks,
          .selectors = statistics.selectors,
          .added_phis = statistics.added_phis,
          .depth = statistics.depth,
          .reconvergence_choices = statistics.reconvergence_choices};
}

}  // namespace spvs
