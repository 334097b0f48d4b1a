#version 450
// An else-if chain and a loop with a data-dependent exit.
layout(binding = 0) uniform Bones { mat4 bones[16]; uint mode; };
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 weights;

void main() {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4; ++i) {
    if (weights[i] == 0.0) break;
    if (mode == 0) sum += weights[i] * position;
    else if (mode == 1) sum += weights[i] * (bones[i] * position);
    else if (mode == 2) continue;
    else { gl_Position = position; return; }
    sum.w = 1.0;
  }
  gl_Position = sum;
}
