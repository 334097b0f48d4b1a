// Test shaders as assembly, without the boilerplate.
#pragma once

#include <spirv-tools/libspirv.h>

#include <map>
#include <string>
#include <string_view>

#include "support/module_edits.h"

namespace spvs::test {

// The parts of a module that a test adds to a compute shader in which each invocation has one buffer word.
// Given are %void, %bool, %true, %false, %uint, %u0 to %u15, %ptr_word, %ptr_local and %buf. The block %entry
// of %main defines %slot (a pointer to the word), %x (its value) and %c0 to %c3 (its low bits).
struct Shader {
  std::string capabilities;  // Also extensions and imports.
  std::string memory_model = "OpMemoryModel Logical GLSL450";
  std::string entry_points = R"(OpEntryPoint GLCompute %main "main" %gid_var
                                OpExecutionMode %main LocalSize 64 1 1)";
  std::string annotations;  // Strings, names and decorations.
  std::string declarations;
  std::string variables;  // These open %entry.
  std::string body;       // The rest of %entry, and the other blocks.
  std::string functions;

  std::string Text() const;
};

// Expands a sketch of control flow into the body of a Shader. The first block is %entry and has no label:
//   "merge m if t m;  t: goto m;  m: loop out m if m out;  out: merge end switch end a b;  a: return; ..."
// A switch lists its default first, and its cases get the literals 1, 2 and so on.
std::string Sketch(std::string_view sketch);

// Gives each name the same id in every module that it assembles.
class Assembler {
 public:
  Words operator()(std::string_view text, spv_target_env env = SPV_ENV_VULKAN_1_1);
  Words operator()(const Shader& shader, spv_target_env env = SPV_ENV_VULKAN_1_1) {
    return (*this)(shader.Text(), env);
  }

  // The id of a name, given without its %.
  spirv::Id operator[](const std::string& name) const { return ids_.at(name); }

 private:
  std::map<std::string, spirv::Id> ids_;
};

// `text` with `from` replaced by `to`. Throws unless `from` occurs exactly once.
std::string Replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace spvs::test
