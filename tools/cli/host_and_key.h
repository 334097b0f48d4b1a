// Hosts and keys as JSON, whose members are named as in the structs. Both functions throw FileFailure.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "spv_structurize/xenos.h"

namespace spvs::cli {

struct HostChoice {
  xenos::Host host;
  bool states_spirv_version = false;
  std::vector<std::filesystem::path> files;  // Those that were read for it.
};

// Takes the name of a ready-made host, or the path of a file.
HostChoice ReadHost(const std::string& name_or_path);

xenos::Key ReadKey(const std::filesystem::path& path);

}  // namespace spvs::cli
