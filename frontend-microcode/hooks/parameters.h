// The places at which hooks run, and what each parameter of a GLSL hook stands for.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "lower/module.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {

enum HookPoint : uint8_t {
  kPrologue,
  kEpilogue,
  kBeforeTexture,
  kAfterTexture,
  kAfterAttribute,
  kHookPointCount
};

// A hook in GLSL has this name after "xenos_".
inline constexpr std::array<std::string_view, kHookPointCount> kHookNames{
    "prologue", "epilogue", "before_texture", "after_texture", "after_attribute"};

struct Parameter {
  enum class Kind : uint8_t {
    kValue,  // Of HookValues, at `index`.
    kExportsMemory,
    kKilled,
    kWrittenColors,
    kFetchValue,
    kFetchMember,  // The word of Fetch at the byte offset `index`.
    kKeyByte,      // The byte of Key at the offset `index`.
    kKeyUser,
  };

  Kind kind;
  Shape type;
  uint32_t index = 0;
  bool is_pointer = false;  // GLSL passes all but const parameters so.
};

// Nothing if a hook at `point` has no parameter of that name.
std::optional<Parameter> FindParameter(std::string_view name, HookPoint point, Stage stage);

}  // namespace spvs::xenos
