#pragma once

#include <string>
#include <string_view>

#include "gpu/device.h"
#include "io/text.h"

namespace spvs::tools::fuzz {

// Rewrites one line on standard error, if that is a terminal. Empty text clears it.
void ShowProgress(std::string_view text);

// Prints a lasting line on standard output.
void Say(std::string_view text);

std::string Describe(const gpu::DeviceInfo& device);

}  // namespace spvs::tools::fuzz
