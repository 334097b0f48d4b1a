// Cases that continue, fall through and return.
#include "common.hlsli"

static uint Work(uint x) {
  for (uint i = 0; i < x + 5; i++) {
    switch ((x + i) % 5) {
      case 0:
        continue;
      case 1:
        if (x % 2) return MEET(10 + i);
      case 2:
        break;
      case 3:
        return MEET(20 + i);
      default:
        return MEET(30 + i);
    }
  }
  return 0;
}
