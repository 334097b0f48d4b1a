#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "spv_structurize/xenos_files.h"

namespace spvs::cli {

enum class Emit : uint8_t { kBinary, kAssembly, kDot, kListing, kReflection };

enum class Validation : uint8_t {
  kNone,
  kWhereQuick,  // SPIRV-Tools is passed over where it would take many seconds.
  kAlways,
};

struct Compiler;

struct Options {
  const Compiler* compiler = nullptr;  // Null for spv-structurize itself.
  std::vector<std::filesystem::path> inputs;
  std::optional<std::filesystem::path> output;  // Nothing if only reports are wanted.
  bool output_is_folder = false;
  Emit emit = Emit::kBinary;
  std::optional<spv_target_env> target_env;
  bool normalize = false;

  Validation validation = Validation::kWhereQuick;
  bool verify = false;  // Asked for by name, which outranks Validation::kNone.
  bool check_only = false;
  bool print_stats = false;
  bool print_reflection = false;

  std::optional<xenos::Stage> stage;
  std::optional<xenos::ByteOrder> byte_order;
  std::optional<std::filesystem::path> constants;
  spv_target_env microcode_env = SPV_ENV_VULKAN_1_1;
  xenos::Host host;
  xenos::Key key;
  std::optional<std::filesystem::path> fixed_stages;  // The folder for them.
  std::vector<std::filesystem::path> side_inputs;     // Of constants, the host and the key.

  unsigned threads = 1;
  std::optional<std::filesystem::path> report;

  bool verifies() const { return verify || validation != Validation::kNone; }
};

// Nothing if the command line asked only for help or the version, which are then printed. Throws Failure.
std::optional<Options> ParseOptions(int argc, const char* const* argv, const Compiler* compiler);

}  // namespace spvs::cli
