// The lanes of case 0 and those with no case meet before the switch's post-dominator.
#include "common.hlsli"

static uint Work(uint x) {
  [branch] switch (x & 3) {
    case 0:
      cells[x] = 7;
      break;
    case 1:
      return 0;
  }
  return MEET(1);
}
