// A wave operation on the way out of two loops at once.
#include "common.hlsli"

static uint Work(uint x) {
  [loop] for (uint i = 0; i < x + 2; i++) {
    [loop] for (uint j = 0; j < x + 2; j++) {
      if (x % 8 < 7 && i == x % 2 && j == x / 4 % 2) return MEET(10 * i + j);
    }
  }
  return MEET(30);
}
