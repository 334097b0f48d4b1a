#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/guest_state.h"

namespace spvs::test {

inline constexpr uint32_t kRandomVertexCount = 32;

// A test that makes a pixel shader of the program can put a derivative in place of this statement. c254 is
// (3, 0, 0, 5), and registers from r17 on are free.
inline constexpr std::string_view kStandInForDerivative = "mov r16, c254";

// A vertex shader that mixes exact arithmetic, indexing and vertex fetches with every kind of control flow,
// and the constants and vertices to run it on. It always ends, and keeps within the stacks' depth.
struct RandomProgram {
  std::string listing;
  tools::gpu::GuestState state;
};

RandomProgram MakeRandomProgram(uint32_t seed);

// The seeds of one of a test's batches. For a longer search, SPVS_XENOS_SEED moves them all on.
std::vector<uint32_t> RandomSeeds(uint32_t batch, uint32_t batch_size);

}  // namespace spvs::test
