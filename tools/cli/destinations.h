// Where outputs go. No two get the same name, and none replaces an input that it does not hold in full.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/shader.h"
#include "cli/sources.h"

namespace spvs::cli {

// Throws FileFailure.
void CreateFolderOf(const std::filesystem::path& file);

class Destinations {
 public:
  Destinations(const Options& options, const std::vector<Source>& sources);

  // The place in the output folder. `origin` is given if the source holds several shaders.
  std::filesystem::path PathFor(size_t source, const std::optional<Origin>& origin) const;

  // Throws Failure if writing to `path` would replace a file that this run reads, other than `expendable`.
  void RefuseIfInput(const std::filesystem::path& path, const std::filesystem::path& expendable = {}) const;

  // Throws Failure if the report is to be written to `path`.
  void RefuseIfReport(const std::filesystem::path& path) const;

  // Throws Failure if standard output is redirected to a file that this run reads or replaces.
  void RefuseIfStandardOutputIsTaken() const;

 private:
  const Options& options_;
  const std::vector<Source>& sources_;
  std::vector<std::string> stems_;  // For each source, its place in the output folder, less the extension.
  std::filesystem::path resolved_report_;
  mutable std::once_flag inputs_resolved_;
  mutable std::set<std::filesystem::path> inputs_;
};

}  // namespace spvs::cli
