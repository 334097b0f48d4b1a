// The JSON that the program writes: one object a line, each of which names its input and shader.
#pragma once

#include <filesystem>
#include <string>

#include "cli/outcome.h"

namespace spvs::cli {

// For an outcome with statistics.
std::string StatisticsLine(const Outcome& outcome);

std::string ReportLine(const Outcome& outcome);

std::string ReflectionLine(const std::filesystem::path& input, const Origin& origin,
                           const xenos::Reflection& reflection,
                           const std::vector<xenos::NamedConstant>& variables);

}  // namespace spvs::cli
