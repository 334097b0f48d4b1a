// Target environments, assembling and validation, by SPIRV-Tools. Safe on many threads at once.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spv_structurize/base.h"

namespace spvs::tools {

// Takes spirv-val's names: vulkan1.1, spv1.5 and so on. Throws Failure on any other.
spv_target_env ParseTargetEnv(const std::string& name);

// The oldest Vulkan that takes a SPIR-V version, which is given as in word 1 of a module.
spv_target_env VulkanEnvFor(uint32_t spirv_version);

// The newest SPIR-V version that an environment takes.
uint32_t SpirvVersionOf(spv_target_env env);

// The linked assembler alone. Assemble, in assembly.h, also knows what is newer.
Result<std::vector<uint32_t>> AssembleBySpirvTools(std::string_view assembly, spv_target_env env);

enum class Layouts : uint8_t {
  kStandard,    // As spirv-val with no options.
  kPermissive,  // Allows every block layout and feature that a device may opt into.
};

struct Complaint {
  std::string text;
  bool is_about_graph;  // About how blocks are joined, as opposed to the operands of an instruction.
};

// The validator's first complaint, or nothing if the module is valid.
std::optional<Complaint> FirstComplaint(View<uint32_t> words, spv_target_env env, Layouts layouts);

// The text of that complaint.
std::optional<std::string> Validate(View<uint32_t> words, spv_target_env env,
                                    Layouts layouts = Layouts::kStandard);

// Validates for the oldest Vulkan that takes the module's version.
std::optional<std::string> Validate(View<uint32_t> words);

// This thread's context for an environment.
spv_const_context ContextFor(spv_target_env env);

// Receives what a SPIRV-Tools call has to say.
class Diagnostic {
 public:
  Diagnostic() = default;
  Diagnostic(const Diagnostic&) = delete;
  Diagnostic& operator=(const Diagnostic&) = delete;
  ~Diagnostic() { spvDiagnosticDestroy(diagnostic_); }

  spv_diagnostic* Receiver() { return &diagnostic_; }
  std::string Message() const;
  spv_position_t Position() const { return diagnostic_ ? diagnostic_->position : spv_position_t{}; }

 private:
  spv_diagnostic diagnostic_ = nullptr;
};

}  // namespace spvs::tools
