// Everything that is worked out about a shader before any SPIR-V is written.
#pragma once

#include "analyze/color_writes.h"
#include "analyze/expand.h"
#include "analyze/graph.h"
#include "analyze/known_constants.h"
#include "analyze/liveness.h"
#include "analyze/lockstep.h"
#include "analyze/survey.h"
#include "decode/program.h"

namespace spvs::xenos {

// Keeps its memory between shaders.
struct Analysis {
  Status Run(const Shader& shader, const Key& key, const Host& host);

  Program program;
  Survey survey;
  std::optional<KnownConstants> known;
  uint32_t indexable_registers = 0;
  std::optional<uint8_t> parameter_register;
  bool has_prologue = false;  // A hook of the host, in either form.
  bool has_epilogue = false;
  LaneSet live_at_exit{};
  Expander expander;
  Graph graph;
  Liveness liveness;
  Lockstep lockstep;
  ColorWrites color_writes;
};

// Describes the shader that was just analysed under the default key.
Reflection Describe(const Analysis& analysis);

}  // namespace spvs::xenos
