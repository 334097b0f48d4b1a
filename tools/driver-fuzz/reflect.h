// What a pipeline must provide for a module of unknown origin.
#pragma once

#include <span>
#include <string>

#include "gpu/pipeline.h"

namespace spvs::tools::fuzz {

// A scalar or vector input or output. Matrices, arrays and structures come apart into several.
struct Slot {
  enum class Kind : uint8_t { kFloat, kSigned, kUnsigned };

  uint32_t location = 0;
  uint32_t component = 0;
  Kind kind = Kind::kFloat;
  uint32_t bits = 32;
  uint32_t count = 1;
};

struct Needs {
  // The module, with new bindings where resources of different kinds share one, as they do in modules whose
  // host assigns bindings later.
  std::vector<uint32_t> module;
  std::string entry_point;
  VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
  std::vector<gpu::SetBindings> sets;
  bool push_constants = false;
  bool buffer_addresses = false;
  uint64_t workgroup_invocations = 0;  // Or 0 if no LocalSize says.
  std::vector<Slot> inputs;
  std::vector<Slot> outputs;
  std::vector<Slot> input_attachments;  // A location is an attachment's index.
};

// Takes the entry point of that name, or with no name the first compute, vertex or fragment one.
// Throws Failure.
Needs Reflect(std::span<const uint32_t> words, const std::string& entry_point);

}  // namespace spvs::tools::fuzz
