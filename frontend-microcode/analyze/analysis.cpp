#include "analyze/analysis.h"

#include <algorithm>

#include "analyze/arguments.h"
#include "analyze/pixel_state.h"
#include "analyze/vertex_fetches.h"

namespace spvs::xenos {
namespace {

LaneSet LiveAtExit(const Survey& survey, Stage stage, const Key& key, bool has_epilogue) {
  const bool all_outputs = stage == Stage::kPixel || has_epilogue;
  const uint32_t outputs = all_outputs ? ~0U : survey.interpolator_mask & key.interpolator_mask;
  LaneSet live{};
  for (uint32_t reg = kOutputs; reg <= kPointState; ++reg) {
    const bool is_wanted = reg >= kPositionOrDepth || (outputs >> (reg - kOutputs) & 1) != 0;
    if (is_wanted && survey.exported[reg] != 0) live[reg] = kAllLanes;
  }
  live[kKilled] = live[kWrittenColors] = kLaneX;
  return live;
}

uint32_t IndexableRegisters(const Shader& shader, const Key& key) {
  if (key.register_count != kFromShader) return key.register_count;
  return shader.register_count != 0 ? shader.register_count : kTemporaryCount;
}

// The colours of which the exit asks whether they were written.
uint32_t WatchedColors(const Analysis& analysis, const Key& key, const Host& host) {
  if (analysis.program.stage != Stage::kPixel) return 0;
  uint32_t exported = 0;
  for (uint32_t index = 0; index < kColorCount; ++index) {
    if (analysis.survey.exported[kOutputs + index] != 0) exported |= 1U << index;
  }
  if (analysis.hook_needs.has_epilogue) return exported;
  return MayTestAlpha(key, host.draw) || MayMaskByAlpha(key, host.draw) ? exported & 1 : 0;
}

// A pixel shader without microcode is for draws that have none, and only ends.
Status DecodeShader(const Shader& shader, const Host& host, Program& program) {
  if (shader.stage == Stage::kPixel && shader.microcode.empty()) {
    program = {.stage = Stage::kPixel, .flow = {Flow{.op = FlowOp::kExec, .ends = true}}};
    return {};
  }
  return Decode(shader.stage, shader.microcode, program, host.lenient);
}

}  // namespace

Status Analysis::Run(const Shader& shader, const Key& key, const Host& host, const HookNeeds& needs) {
  if (Status status = CheckArguments(shader, key, host); !status) return status;
  if (Status status = DecodeShader(shader, host, program); !status) return status;
  if (Status status = survey.Run(shader, program, host); !status) return status;
  if (needs.reads_texels) {
    // A hook may make any lane out of any other.
    for (LaneMask& lanes : survey.texture_lanes) lanes = lanes != 0 ? kAllLanes : 0;
  }
  if (Status status = ListVertexFetches(shader, program, key, host, survey); !status) return status;
  if (host.lenient && shader.stage == Stage::kVertex && !key.features.vertex_stores)
    survey.exports_memory = false;
  needs_domain = shader.stage == Stage::kVertex && shader.is_tessellated;
  domain = key.domain != Domain::kNone ? key.domain : shader.domain;
  if (shader.stage == Stage::kPixel) domain = Domain::kNone;
  known.emplace(shader, key);
  indexable_registers = survey.indexes_registers ? IndexableRegisters(shader, key) : 0;
  parameter_register =
      key.parameter_register == kFromShader ? shader.parameter_register : key.parameter_register;
  if (Status status = expander.Run(program, *known, survey.exports_memory, graph); !status) return status;

  const Machine machine{program, indexable_registers, survey};
  hook_needs = needs;
  kill_is_a_flag = !key.features.demote || needs.defers_kill;
  live_at_exit = LiveAtExit(survey, shader.stage, key, needs.has_epilogue);
  liveness.FindForResults(machine, live_at_exit, graph);
  lockstep.Plan(machine, graph);
  // Ghosts go from block to block where the graph has no edge.
  if (!lockstep.HasRegions()) zero_signs.Find(program, needs.sees_coordinates, graph);
  color_writes = FindColorWrites(program, graph, liveness, WatchedColors(*this, key, host));
  return {};
}

}  // namespace spvs::xenos
