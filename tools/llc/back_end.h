// LLVM's SPIR-V back end, less its structurizer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spvs::llc {

struct Settings {
  int level = 2;
  std::string triple;      // Empty for the module's own.
  std::string extensions;  // As for llc's --spirv-ext.
};

struct Compiled {
  std::vector<uint8_t> module;  // A SPIR-V binary with bare jumps, but for the constructs that we declare.
  std::vector<std::string> warnings;
};

// Takes text or bitcode. Throws Failure, also if LLVM crashes. A process may call this only once, since LLVM
// keeps its options in globals and is in no state to go on after a crash.
Compiled RunBackEnd(std::string_view ir, const Settings& settings);

}  // namespace spvs::llc
