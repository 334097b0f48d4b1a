// A loop with a wave operation on its way out, which lies itself on the way out of another.
#include "common.hlsli"

static uint Work(uint x) {
  uint met = 0;
  [loop] for (uint i = 0; i < x + 2; i++) {
    if (i == x % 2) {
      [loop] for (uint j = 0; j < x + 2; j++) {
        if (j == x / 4 % 2) {
          met = MEET(10 * i + j);
          break;
        }
      }
      break;
    }
  }
  return met;
}
