// The exit test depends on a wave operation, but the code after the loop has the outer token.
#include "common.hlsli"

static uint Work(uint x) {
  uint i = 0;
  while (__builtin_hlsl_wave_active_sum(1u) * i < x % 4 * 64) i++;
  cells[x] = i;
  return MEET(1);
}
