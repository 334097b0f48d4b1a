// A pointer from inside a loop is used after one of its exits. Vulkan has no phi that could carry it.
#include "common.hlsli"

static uint Work(uint x) {
  [loop] for (uint i = 0; i < x + 2; i++) {
    uint own = cells[x + (i > 99)];
    if (i == x % 2 && x % 8 < 6) {
      cells[x + (i > 99)] = own + MEET(i);
      return cells[x] - own;
    }
  }
  return MEET(30);
}
