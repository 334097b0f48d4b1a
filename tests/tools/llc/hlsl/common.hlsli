// Debian's clang has no hlsl.h, so the little that these shaders need of it is spelled out here.
typedef unsigned int uint;
typedef vector<uint, 3> uint3;
hlsl::RWStructuredBuffer<uint> cells : register(u0);

// A number for the place and the iteration, and how many lanes are there together.
#define MEET(where) ((where) * 100 + __builtin_hlsl_wave_active_sum(1u))

static uint Work(uint x);

[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) { cells[id.x] = Work(cells[id.x]); }
