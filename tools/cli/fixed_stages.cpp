#include "cli/fixed_stages.h"

#include <cstdint>
#include <filesystem>

#include "cli/destinations.h"
#include "cli/validation.h"
#include "io/files.h"
#include "spv_structurize/xenos_tessellation.h"

namespace spvs::cli {

void WriteFixedStages(const Options& options, const std::vector<Source>& sources) {
  const xenos::TessellationStages stages =
      tools::Unwrap(xenos::MakeTessellationStages(options.key, options.host));
  const Destinations destinations(options, sources);
  const auto write = [&](const char* name, const std::vector<uint32_t>& words) {
    const std::filesystem::path path = *options.fixed_stages / name;
    JudgeTranslation(words, words, options.microcode_env, options);
    destinations.RefuseIfInput(path);
    destinations.RefuseIfReport(path);
    CreateFolderOf(path);
    tools::WriteFile(path, words);
  };
  write("tessellation.vert.spv", stages.vertex);
  write("tessellation.tesc.spv", stages.control);
}

}  // namespace spvs::cli
