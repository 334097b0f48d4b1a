// Wave operations on two ways out of a loop, which lead to different places, and one after it.
#include "common.hlsli"

static uint Work(uint x) {
  uint met = 0;
  [loop] for (uint i = 0; i < x + 9; i++) {
    if (x % 3 == 0 && i == x % 2) return MEET(10 + i);
    if (x % 3 == 1 && i == x % 2) {
      met = MEET(20 + i);
      break;
    }
  }
  uint after = MEET(30);
  return met ? met : after;
}
