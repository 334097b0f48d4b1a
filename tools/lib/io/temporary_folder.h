#pragma once

#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "io/files.h"

namespace spvs::tools {

// A new, empty folder that is deleted with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "spv-structurize-XXXXXX";
    if (!mkdtemp(pattern.data())) throw FileFailure(pattern, std::strerror(errno));
    path_ = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace spvs::tools
