// A plain interpreter of vertex shaders, to compare translations with. It shares only the decoder with the
// translator, and is itself checked against the conformance vectors.
#pragma once

#include <array>
#include <cstdint>

#include "decode/program.h"
#include "gpu/guest_state.h"

namespace spvs::test {

using tools::gpu::GuestState;
using tools::gpu::Vec4;

// The registers that ALU operations act on besides their destinations.
struct AluState {
  bool p0 = false;
  int a0 = 0;
  float ps = 0;
  // Cleared when results may differ between devices, or between accounts of the hardware.
  bool is_portable = true;
};

Vec4 EvaluateVector(xenos::VectorOp op, const std::array<Vec4, 3>& sources, AluState& state);
float EvaluateScalar(xenos::ScalarOp op, float a, float b, AluState& state);

struct Interpretation {
  std::array<Vec4, 64> exports{};
  bool is_portable = true;
};

Interpretation Interpret(const xenos::Shader& shader, const GuestState& state, uint32_t vertex_index);

}  // namespace spvs::test
