// Everything that is worked out about a shader before any SPIR-V is written.
#pragma once

#include "analyze/color_writes.h"
#include "analyze/expand.h"
#include "analyze/graph.h"
#include "analyze/known_constants.h"
#include "analyze/liveness.h"
#include "analyze/lockstep.h"
#include "analyze/survey.h"
#include "analyze/zero_signs.h"
#include "decode/program.h"

namespace spvs::xenos {

// What the host's hooks need of a shader, beyond what the shader itself uses.
struct HookNeeds {
  uint64_t registers = 0;  // Bit n: a prologue may read rN.
  bool has_epilogue = false;
  bool defers_kill = false;
  bool reads_texels = false;
  bool sees_coordinates = false;  // Of texture fetches.
};

// Keeps its memory between shaders.
struct Analysis {
  Status Run(const Shader& shader, const Key& key, const Host& host, const HookNeeds& needs);

  Program program;
  Survey survey;
  std::optional<KnownConstants> known;
  uint32_t indexable_registers = 0;
  std::optional<uint8_t> parameter_register;
  HookNeeds hook_needs;
  bool kill_is_a_flag = false;  // Rather than a demotion.
  bool needs_domain = false;
  Domain domain = Domain::kNone;  // The key's, or else the shader's. A pixel shader has none.
  LaneSet live_at_exit{};
  Expander expander;
  Graph graph;
  Liveness liveness;
  Lockstep lockstep;
  ZeroSigns zero_signs;
  ColorWrites color_writes;
};

// Describes the shader that was just analysed under the default key.
Reflection Describe(const Analysis& analysis);

}  // namespace spvs::xenos
