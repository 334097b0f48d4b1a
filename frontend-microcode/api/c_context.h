// What a context of the C API holds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/convert.h"
#include "api/last_error.h"
#include "spv_structurize/xenos_files.h"
#include "spv_structurize/xenos_tessellation.h"
#include "spv_structurize/xenos_textures.h"

namespace spvs::xenos {

// Afterwards `host` points into `from`.
Fault ConvertWithHooks(spvs_xenos_host& from, Host& host);

// Owns what a C file points to.
class FileStorage {
 public:
  spvs_xenos_file Keep(ShaderFile file);

 private:
  ShaderFile file_;
  std::vector<ShaderStorage> storages_;
  std::vector<spvs_xenos_stored_shader> shaders_;
  std::vector<spvs_xenos_damage> damaged_;
  std::vector<const char*> warnings_;
};

}  // namespace spvs::xenos

struct spvs_xenos_context {
  explicit spvs_xenos_context(const spvs_xenos_host& from);

  spvs_xenos_host c_host;  // The hooks of `host` point into it.
  spvs::xenos::Host host;
  spvs::xenos::Fault host_fault;
  spvs::xenos::Translator translator;
  spvs::LastError error;
  spvs::xenos::Shader shader;  // The current call's.

  // Each function's last result.
  spvs::xenos::ReflectionStorage reflection;
  std::vector<uint32_t> output;
  std::vector<uint32_t> unstructured;
  spvs::xenos::ShaderStorage declared;
  spvs::xenos::TessellationStages stages;
  spvs::xenos::FileStorage file;
  std::string listing;
  spvs::xenos::ShaderStorage assembled;
};
