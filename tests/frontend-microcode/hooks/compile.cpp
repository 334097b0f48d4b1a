#include "frontend-microcode/hooks/compile.h"

#include <fmt/format.h>

#include <cstdlib>
#include <stdexcept>

#include "io/load_module.h"
#include "io/temporary_folder.h"

namespace spvs::test {

std::vector<uint32_t> CompileHooks(xenos::Stage stage, const std::string& source,
                                   const std::string& options) {
  const tools::TemporaryFolder folder;
  const char* name = stage == xenos::Stage::kPixel ? "hooks.frag" : "hooks.vert";
  tools::WriteFile(folder.path() / name,
                   fmt::format("#version 450\n#extension GL_GOOGLE_include_directive : require\n"
                               "#include \"spv_structurize/xenos_hooks.glsl\"\n{}\n{}\n",
                               source, source.contains("void main") ? "" : "void main() {}"));
  const std::string command =
      fmt::format("cd '{}' && '{}' --quiet -V -I'{}/frontend-microcode/include' {} {} -o hooks.spv",
                  folder.path().string(), SPVS_GLSLANG, SPVS_SOURCE_DIR, options, name);
  if (std::system(command.c_str()) != 0) throw std::runtime_error("glslang has refused the hooks");
  return tools::LoadModule(folder.path() / "hooks.spv");
}

}  // namespace spvs::test
