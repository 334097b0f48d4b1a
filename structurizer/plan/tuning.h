// The planner's part of Tuning: see api/tuning.h.
#pragma once

#include <cstdint>

#include "spv_structurize/plan.h"

namespace spvs {

struct PlanTuning {
  // ---- Depth

  // Whatever the planner adds is flattened to stay within this, as far as the input's own constructs leave
  // room. Lavapipe 26 computes wrong results past 80 levels. It must be at least 2 * (kept_outer_loops +
  // kept_inner_loops) + 2, since a loop or a branch takes two levels with its guard.
  uint32_t max_depth = kMaxNestingDepth;
  // A nest of branches that has to be flattened is cut well short of the limit, because each level holds a
  // lane mask in registers.
  uint32_t flattened_depth = 32;
  // An else branch saves a guard or a break, but a long run of them nests.
  uint32_t max_else_depth = 24;
  // Of a nest of loops that is too deep, these many levels stay at the outside and at the inside, where the
  // hot ones are. At least one outer loop must stay, to dispatch for the rest.
  uint32_t kept_outer_loops = 8;
  uint32_t kept_inner_loops = 8;
  // The input's own constructs are never flattened, so only SPIR-V's limit bounds a nest of them.
  uint32_t max_declared_depth = 1023;

  // ---- Switches

  // Mesa wraps a case in a loop of one trip if it breaks from anywhere but its end. Each round of its
  // optimizer then removes only one such loop of a switch, and it makes a few rounds anyway. So a switch
  // with more targets than this avoids those breaks.
  uint32_t max_cases_with_breaks = 4;

  // ---- Loops

  // Lanes that leave a loop wait for the rest, which multiplies from level to level. Where no block can tell,
  // a nest of more loops than this becomes one loop around its innermost few. On an NVIDIA GPU, a nest about
  // 50 deep then runs nine times as fast. Real functions nest six deep at most, and would lose up to half.
  uint32_t max_waiting_loops = 10;
  uint32_t kept_waiting_loops = 2;
  // SPIRV-Cross copies the continue construct to every `continue`, so it has to be nearly empty.
  uint32_t max_continue_cost = 16;
  // A latch that more edges reach is crowded. Mesa moves such a continue construct to the top of the next
  // iteration, and keeps all that it reads alive round the loop. RADV 22.3 took ten times as long to compile
  // an interpreter's loop.
  uint32_t max_continues = 4;
  // Where a loop needs a guard anyway, an exit with more regions than this goes after the loop. Inside, it
  // would run once for each iteration in which some invocation leaves.
  uint32_t max_exit_regions_in_loop = 4;
  // This many regions may move into a loop or a continue construct if that leaves a function without guards.
  uint32_t max_regions_moved = 16;
};

}  // namespace spvs
