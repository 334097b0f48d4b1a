// Loop attributes. An unknown trip count and a wave operation keep clang from unrolling the first loop itself.
#include "common.hlsli"

static uint Work(uint x) {
  uint sum = 0;
  [unroll] for (uint i = 0; i < x; i++) sum = sum * 3 + i + __builtin_hlsl_wave_active_sum(0u);
  [loop] for (uint j = 0; j < x; j++) sum = sum * 5 + j;
  return sum;
}
