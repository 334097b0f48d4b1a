#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
// Barriers and subgroup sums after divergent branches, inside and after loops.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Cells { uint cells[]; };
shared uint tile[64];

uint sum_over_subgroup(uint value) { return subgroupAdd(value); }

void main() {
  uint lane = gl_LocalInvocationID.x, value = cells[lane];
  for (uint i = 0; i < 6; ++i) {
    if (value % 5 == i) break;
    value += i;
  }
  value += sum_over_subgroup(value);
  for (uint stride = 1; stride < 64; stride *= 2) {
    tile[lane] = value;
    barrier();
    if (lane >= stride && (lane % 3 != 0 || tile[lane - stride] > 300)) value += tile[lane - stride];
    value += subgroupAdd(lane & stride);
    barrier();
  }
  cells[lane] = value;
}
