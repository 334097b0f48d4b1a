// One numbering for all of the machine's state, so that liveness and lowering treat every part alike.
#pragma once

#include <array>
#include <cstdint>

#include "decode/program.h"

namespace spvs::xenos {

inline constexpr uint32_t kStackDepth = 4;  // Of loops, and of calls.

// A name in the plural is the first of several.
enum Register : uint8_t {
  // Four floats. The temporaries come first.
  kOutputs = kTemporaryCount,  // Interpolators or colours.
  kPositionOrDepth = kOutputs + kInterpolatorCount,
  kPointState,
  kMemoryAddress,
  kMemoryValues,
  kGradientH = kMemoryValues + kExportDataCount,
  kGradientV,
  // One float.
  kPreviousScalar,
  kTextureLod,
  // A bool.
  kP0,
  kKilled,
  kMemoryPendingFlags,
  // An integer.
  kA0 = kMemoryPendingFlags + kExportDataCount,
  kVertexBase,  // The two words of the last full vertex fetch's constant, and its index times its stride.
  kVertexLimits,
  kVertexOffset,
  kVertexIndex,    // That index alone, for the tables.
  kWrittenColors,  // Bit n: this path has written oCn.
  kLoopTrips,
  kLoopIndices = kLoopTrips + kStackDepth,
  kReturnSites = kLoopIndices + kStackDepth,
  kRegisterCount = kReturnSites + kStackDepth,
};

constexpr uint32_t ExportRegister(uint32_t number) {
  if (number < kInterpolatorCount) return kOutputs + number;
  if (number < kExportDepth) return kMemoryAddress + number - kExportAddress;
  return number == kExportPoint ? kPointState : kPositionOrDepth;
}

constexpr uint32_t RegisterSetBy(TextureOp op) {
  if (op == TextureOp::kSetLod) return kTextureLod;
  return op == TextureOp::kSetGradientH ? kGradientH : kGradientV;
}

constexpr bool IsMemoryValue(uint32_t reg) { return reg >= kMemoryValues && reg < kGradientH; }

// Some lanes of each register. A register of one value uses lane x.
struct alignas(16) LaneSet : std::array<LaneMask, (kRegisterCount + 15) / 16 * 16> {
  void operator|=(const LaneSet& other) {
    const LaneSet copy = other;  // Tells the compiler that the two do not overlap.
    for (size_t i = 0; i < size(); ++i) (*this)[i] |= copy[i];
  }
};

}  // namespace spvs::xenos
