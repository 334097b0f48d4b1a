#version 450
// Nested loops with breaks, continues and early returns, in main and in called functions.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Cells { uint cells[]; };

uint collatz_steps(uint n) {
  for (uint steps = 0; steps < 40; ++steps) {
    if (n <= 1) return steps;
    if (n % 2 == 0) {
      n /= 2;
      continue;
    }
    n = 3 * n + 1;
  }
  return 99;
}

bool find_factors(uint n, out uint a, out uint b) {
  for (a = 2; a < 8; ++a) {
    b = a;
    do {
      if (a * b == n) return true;
      if (a * b > n) break;
    } while (++b < 12);
  }
  return false;
}

void main() {
  uint x = cells[gl_GlobalInvocationID.x], sum = 0, a, b;
  while (true) {
    if (find_factors(x, a, b) && (a != b || collatz_steps(x) > 5)) {
      sum += 100 * a + b;
      if (sum > 500) break;
    } else if (x % 7 == 3) {
      cells[gl_GlobalInvocationID.x] = sum + 7;
      return;
    }
    sum += collatz_steps(x);
    if (x < 9) break;
    x -= 9;
  }
  cells[gl_GlobalInvocationID.x] = sum;
}
