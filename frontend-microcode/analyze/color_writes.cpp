#include "analyze/color_writes.h"

#include <variant>

#include "analyze/registers.h"

namespace spvs::xenos {

ColorWrites FindColorWrites(const Program& program, const Graph& graph, const Liveness& liveness,
                            uint32_t wanted) {
  ColorWrites writes;
  // A lane that is live at the exit and dead at the entry is written on every path.
  for (uint32_t index = 0; index < kColorCount; ++index) {
    if (liveness.In(0)[kOutputs + index] != kAllLanes) writes.always |= wanted & 1U << index;
  }
  const uint32_t in_doubt = wanted & ~writes.always;
  if (in_doubt == 0) return writes;
  for (const Step& step : graph.steps) {
    if (step.kind != Step::kInstruction) continue;
    const Alu* alu = std::get_if<Alu>(&program.instructions[step.index].operation);
    if (alu) writes.tracked |= ColorWrittenBy(*alu) & in_doubt;
  }
  return writes;
}

}  // namespace spvs::xenos
