#include "bench/inputs.h"

#include <algorithm>
#include <set>

#include "io/files.h"
#include "io/load_module.h"
#include "probe/families.h"
#include "spv_structurize/xenos_files.h"
#include "xnb/xnb.h"

namespace spvs::tools::bench {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> ListFiles(const Settings& settings, const std::vector<fs::path>& folders) {
  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (entry.is_regular_file() && settings.Selects(entry.path().filename())) files.push_back(entry);
    }
  }
  std::ranges::sort(files);
  return files;
}

xenos::ShaderFile ReadXenosFile(const fs::path& path) {
  std::vector<uint8_t> bytes = ReadFile(path);
  try {
    if (IsPackedXnb(bytes)) bytes = Unwrap(UnpackXnb(bytes));
    return Unwrap(xenos::ReadShaderFile(bytes, {.name = path.native()}));
  } catch (const Failure& failure) {
    throw FileFailure(path, failure.what());
  }
}

}  // namespace

GraphInput::GraphInput(std::string input_name, probe::Probe input_probe)
    : name(std::move(input_name)), probe(std::move(input_probe)), words(probe::BuildShader(probe)) {}

std::vector<GraphInput> ReadGraphs(const Settings& settings, size_t min_blocks) {
  std::vector<GraphInput> inputs;
  for (const fs::path& path : ListFiles(settings, settings.graphs)) {
    if (path.extension() != ".cfg") continue;
    probe::Graph graph = probe::ReadGraph(path);
    if (graph.size() >= min_blocks)
      inputs.emplace_back(path.stem(), probe::Probe{std::move(graph), settings.live_values});
  }
  return inputs;
}

std::vector<GraphInput> GenerateGraphs(const Settings& settings, uint32_t blocks, uint32_t live_values) {
  std::vector<GraphInput> inputs;
  for (const std::string_view family : probe::FamilyNames()) {
    const std::string name(family);
    if (!settings.Selects(name)) continue;
    inputs.emplace_back(name, probe::Probe{probe::Generate(family, blocks, settings.seed), live_values});
  }
  return inputs;
}

std::vector<ModuleInput> ReadModules(const Settings& settings) {
  std::vector<ModuleInput> inputs;
  for (const fs::path& path : ListFiles(settings, settings.modules)) {
    if (path.extension() == ".spv") inputs.push_back({path.stem(), LoadModule(path)});
  }
  return inputs;
}

std::vector<XenosInput> ReadXenosShaders(const Settings& settings, const fs::path& folder) {
  std::vector<XenosInput> inputs;
  std::set<uint64_t> seen;
  for (const fs::path& path : ListFiles(settings, {folder})) {
    if (xenos::IsXeniaByproduct(path.native())) continue;
    for (xenos::StoredShader& stored : ReadXenosFile(path).shaders) {
      if (!seen.insert(stored.hash).second) continue;
      const xenos::Stage stage = stored.shader.stage;
      inputs.push_back({fmt::format("{}@{}.ucode.bin.{}", path.stem().string(), stored.offset,
                                    stage == xenos::Stage::kVertex ? "vert" : "frag"),
                        {stage, std::move(stored.shader.microcode)},
                        std::move(stored.shader.float_literals)});
    }
  }
  return inputs;
}

std::string FolderName(const fs::path& folder) { return fs::canonical(folder).filename(); }

}  // namespace spvs::tools::bench
