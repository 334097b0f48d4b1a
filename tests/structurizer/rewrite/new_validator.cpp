#include "structurizer/rewrite/new_validator.h"

#include <fmt/format.h>

#include <cstdlib>

#include "io/files.h"
#include "io/temporary_folder.h"

namespace spvs::test {

std::string NewValidatorComplaint(const Words& module, const std::string& env) {
  if (std::getenv("SPVS_NEW_SPIRV_VAL") == nullptr) return "";
  const tools::TemporaryFolder folder;
  const std::string file = folder.path() / "module.spv", log = folder.path() / "log";
  tools::WriteFile(file, module);
  const std::string command =
      fmt::format(R"("$SPVS_NEW_SPIRV_VAL" --target-env {} '{}' >'{}' 2>&1)", env, file, log);
  return std::system(command.c_str()) == 0 ? "" : "spirv-val failed: " + tools::ReadTextFile(log);
}

}  // namespace spvs::test
