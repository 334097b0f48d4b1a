#version 450
// A small interpreter: switches with fall-through inside a loop, and a local array.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Cells { uint cells[]; };

void main() {
  uint x = cells[gl_GlobalInvocationID.x];
  uint stack[4] = uint[](1, 2, 3, x);
  uint top = 3;
  bool halted = false;
  for (uint pc = 0; pc < 12 && !halted; ++pc) {
    switch ((x + pc * pc) % 9) {
      case 0:
      case 4:
        stack[top] += pc;
      case 1:
        if (top == 0) continue;
        stack[top - 1] ^= stack[top] * 3;
        --top;
        break;
      default:
        if (top == 3) break;
        stack[++top] = pc;
      case 6:
        switch (stack[top] & 3) {
          case 1: continue;
          case 2: stack[0] += 17; break;
        }
        stack[top] *= 5;
        break;
      case 8:
        halted = stack[top] > 60;
    }
    stack[0] += 1;
  }
  cells[gl_GlobalInvocationID.x] = stack[0] + 7 * stack[1] + 49 * stack[2] + 343 * stack[3];
}
