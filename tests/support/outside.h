// Test data from outside the project. A test that needs what is missing skips itself with the reason given
// here.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace spvs::test {

inline constexpr const char* kNoSharedData = "the folder SPVS_SHARED_DIR is missing";
inline constexpr const char* kNoRealShaders = "SPVS_REAL_DIR does not name a folder of real shaders";

inline std::optional<std::filesystem::path> IfExists(const std::filesystem::path& path) {
  return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

inline std::optional<std::filesystem::path> SharedPath(const std::filesystem::path& relative) {
  return IfExists(SPVS_SHARED_DIR / relative);
}

// `relative` starts with spirv or xenos.
inline std::optional<std::filesystem::path> RealPath(const std::filesystem::path& relative) {
  const char* folder = std::getenv("SPVS_REAL_DIR");
  return folder ? IfExists(folder / relative) : std::nullopt;
}

}  // namespace spvs::test
