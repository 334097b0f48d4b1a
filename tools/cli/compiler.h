// What another program supplies in order to compile one file of its own language, and to have the result
// structurized, judged and written just as spv-structurize would.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cli/shader.h"

namespace spvs::cli {

struct Compiler {
  struct Option {
    const char* name;
    const char* value;
    const char* help;
    std::function<void(const std::string&)> take;  // Throws Failure.
  };

  const char* name;
  const char* description;
  const char* input_help;
  std::string version;  // Of what does the compiling.
  std::vector<Option> options;
  std::function<InputFile(const std::vector<uint8_t>&, const Options&)> compile;  // Throws Failure.
};

}  // namespace spvs::cli
