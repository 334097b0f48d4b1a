// Attributes of branches, one inside the other. The wave operations keep clang from making selects of them.
#include "common.hlsli"

static uint Work(uint x) {
  uint met = 0;
  [branch] if (x % 4 != 0) {
    met = MEET(1);
    [flatten] if (x % 4 == 1) met = MEET(2);
  }
  return met;
}
