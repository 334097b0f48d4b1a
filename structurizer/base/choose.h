#pragma once

#include <cstdint>

namespace spvs {

// The conditional operator without a branch, for hot conditions that follow the shape of the input. No
// processor predicts those, and compilers often branch on them anyway.
inline uint32_t Choose(bool condition, uint32_t if_true, uint32_t if_false) {
  uint32_t mask = -uint32_t{condition};
#ifdef __GNUC__
  // GCC 16 turns a mask back into a branch if it can see where the mask comes from.
  __asm__("" : "+r"(mask));
#endif
  return if_false ^ ((if_true ^ if_false) & mask);
}

}  // namespace spvs
