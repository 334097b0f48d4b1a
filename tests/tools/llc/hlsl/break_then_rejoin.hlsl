// The only way out of a loop has a wave operation, and so has the code after it. Clang makes one block of both.
#include "common.hlsli"

static uint Work(uint x) {
  uint met;
  for (uint i = 0;; i++) {
    if (i * i > x % 4) {
      met = MEET(i);
      break;
    }
  }
  uint after = MEET(30);
  return x % 8 < 5 ? met : after;
}
