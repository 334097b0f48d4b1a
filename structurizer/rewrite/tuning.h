// The rewriter's part of Tuning: see api/tuning.h.
#pragma once

#include <cstdint>

namespace spvs {

struct RewriteTuning {
  // A block with no more phis than this puts no strain on a driver's registers. A function with a wider block
  // has its slots aligned and its live ranges split.
  uint32_t few_phis = 4;
  // Slots are aligned only up to this many, since a GPU has no more registers. More than 256 count as 256.
  uint32_t max_aligned_slots = 256;
  // Live ranges are split only while the plan's edges times the widest block's phis stay within this.
  uint32_t max_splitting_work = 65'536;

  // The budget for added phi inputs is so many for each word of the function, plus an allowance. Past it
  // values go through variables, since phis would grow as values times guards.
  uint32_t inputs_per_word = 2;
  uint32_t input_allowance = 4096;
  uint32_t input_allowance_when_splitting = 8 * 65'536;

  // These two are SPIR-V's own limits.
  uint32_t max_phi_inputs = 32'766;
  uint32_t max_local_variables = 524'287;
};

}  // namespace spvs
