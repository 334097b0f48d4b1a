// The files that a command line stands for.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/options.h"

namespace spvs::cli {

struct Source {
  std::filesystem::path path;
  std::filesystem::path name;  // What an output folder mirrors.
  std::string error;           // Why a folder could not be listed.
};

struct Sources {
  std::vector<Source> files;  // In command-line order, and each folder's sorted.
  size_t passed_over = 0;
  bool is_batch = false;  // More than one file was asked for, however many were found.
};

Sources FindSources(const Options& options);

}  // namespace spvs::cli
