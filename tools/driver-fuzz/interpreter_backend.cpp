#include "driver-fuzz/interpreter_backend.h"

#include "probe/interpreter.h"

namespace spvs::tools::fuzz {

Backend InterpreterBackend(std::string_view version) {
  const auto open = [version](const gpu::DeviceOptions&) {
    return gpu::DeviceInfo{.name = "Interpreter",
                           .driver = "spv-structurize",
                           .driver_version = std::string(version),
                           .api_version = VK_API_VERSION_1_3,
                           .graphics = true,
                           .ballot_lanes = probe::kWorkgroupSize};
  };
  const auto run = [](const Job& job) -> Reply {
    if (job.inputs.empty()) return {};
    try {
      return {.results = probe::Interpret(job.module, job.inputs)};
    } catch (const probe::Unsupported& gap) {
      return {.not_run = gap.what()};
    }
  };
  return {open, run};
}

}  // namespace spvs::tools::fuzz
