// Which colours a pixel shader has written by the time that it reaches its exit.
#pragma once

#include <cstdint>

#include "analyze/graph.h"
#include "analyze/liveness.h"
#include "decode/program.h"

namespace spvs::xenos {

// Bit n stands for oCn.
struct ColorWrites {
  uint32_t always = 0;
  uint32_t tracked = 0;  // Those that depend on the path, and are noted in the register kWrittenColors.
};

// The colour that an instruction of a pixel shader writes, as a bit, or 0.
inline uint32_t ColorWrittenBy(const Alu& alu) {
  const uint32_t number = alu.vector_destination.index;
  return alu.is_export && number < kColorCount && alu.ExportedLanes() != 0 ? 1U << number : 0;
}

// Looks only at the colours in `wanted`, which must have been wholly live at the exit.
ColorWrites FindColorWrites(const Program& program, const Graph& graph, const Liveness& liveness,
                            uint32_t wanted);

}  // namespace spvs::xenos
