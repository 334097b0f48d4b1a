#include "analyze/analysis.h"

#include <algorithm>

#include "analyze/arguments.h"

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
  live[kKilled] = kLaneX;
  return live;
}

uint32_t IndexableRegisters(const Shader& shader, const Key& key) {
  if (key.register_count != kFromShader) return key.register_count;
  return shader.register_count != 0 ? shader.register_count : kTemporaryCount;
}

}  // namespace

Status Analysis::Run(const Shader& shader, const Key& key, const Host& host) {
  if (Status status = CheckArguments(shader, key, host); !status) return status;
  if (Status status = Decode(shader.stage, shader.microcode, program); !status) return status;
  if (Status status = survey.Run(shader, program); !status) return status;
  known.emplace(shader, key);
  indexable_registers = survey.indexes_registers ? IndexableRegisters(shader, key) : 0;
  parameter_register =
      key.parameter_register == kFromShader ? shader.parameter_register : key.parameter_register;
  if (Status status = expander.Run(program, *known, survey.exports_memory, graph); !status) return status;

  reads_guest_vertices = shader.stage == Stage::kPixel || host.vertex_source == VertexSource::kGuestMemory;
  const Machine machine{program, indexable_registers, reads_guest_vertices};
  has_prologue = host.prologue.run != nullptr;
  has_epilogue = host.epilogue.run != nullptr;
  live_at_exit = LiveAtExit(survey, shader.stage, key, has_epilogue);
  liveness.FindForResults(machine, live_at_exit, graph);
  lockstep.Plan(machine, graph);
  return {};
}

}  // namespace spvs::xenos
