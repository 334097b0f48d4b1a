#include "driver-fuzz/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <string>

namespace spvs::tools::fuzz {

void ShowProgress(std::string_view text) {
  constexpr size_t kWidth = 79;  // A line that wraps cannot be rewritten.
  if (isatty(STDERR_FILENO)) std::cerr << fmt::format("\r\x1b[K{}", text.substr(0, kWidth));
}

void Say(std::string_view text) {
  ShowProgress("");
  std::cout << fmt::format("{}\n", text) << std::flush;  // In one piece, whatever other threads print.
}

std::string Describe(const gpu::DeviceInfo& device) {
  return fmt::format("{}, {}{}", device.name, device.driver_version,
                     device.compile_only ? ", compile only" : "");
}

}  // namespace spvs::tools::fuzz
