#include "bench/pixel_shaders.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "bench/comparison.h"
#include "bench/programs.h"
#include "bench/variants.h"
#include "io/failure.h"
#include "io/files.h"
#include "io/load_module.h"
#include "spirv/module.h"
#include "spv_structurize/xenos_files.h"

namespace spvs::tools::bench {
namespace {

namespace fs = std::filesystem;

std::vector<spirv::Instruction> InstructionsOf(const Words& module, spv::Op op) {
  std::vector<spirv::Instruction> found;
  for (size_t at = spirv::kHeaderWords; at < module.size();) {
    const spirv::Instruction instruction(&module[at]);
    at += instruction.size();
    if (instruction.size() == 0 || at > module.size()) throw Failure("a module is cut short");
    if (instruction.op() == op) found.push_back(instruction);
  }
  return found;
}

template <typename Enum>
bool Has(spirv::Instruction instruction, uint32_t index, Enum value) {
  return index < instruction.size() && instruction[index] == static_cast<uint32_t>(value);
}

size_t CountInterpolators(const Words& module) {
  std::set<uint32_t> located;
  for (const spirv::Instruction decoration : InstructionsOf(module, spv::Op::OpDecorate)) {
    if (Has(decoration, 2, spv::Decoration::Location)) located.insert(decoration[1]);
  }
  return std::ranges::count_if(InstructionsOf(module, spv::Op::OpVariable), [&](spirv::Instruction variable) {
    return Has(variable, 3, spv::StorageClass::Input) && located.contains(variable[2]);
  });
}

}  // namespace

bool FlushesDenormals(const Words& module) {
  return std::ranges::any_of(
      InstructionsOf(module, spv::Op::OpCapability),
      [](spirv::Instruction capability) { return Has(capability, 1, spv::Capability::DenormFlushToZero); });
}

std::optional<PeerResult> RunTranslatorPeer(const Settings& settings, const XenosInput& input,
                                            const xenos::Reflection& reflection) {
  std::optional<PeerResult> result = RunPeer(
      fmt::format("export INTERPOLATORS={}; {}", InterpolatorMask(reflection), settings.translator_peer),
      input.name, input.shader.microcode);
  if (!result) Report::Note("the peer failed on " + input.name);
  return result;
}

std::vector<PixelShader> ReadBesidePeer(const Settings& settings, const fs::path& folder) {
  std::vector<XenosInput> inputs = ReadXenosShaders(settings, folder);
  std::erase_if(inputs, [](const XenosInput& input) { return input.shader.stage != xenos::Stage::kPixel; });
  xenos::Translator translator;
  std::vector<PixelShader> shaders;
  for (const XenosInput& input : Spread(settings, std::move(inputs))) {
    const xenos::Reflection reflection = Unwrap(translator.Reflect(input.shader));
    const std::optional<PeerResult> theirs = RunTranslatorPeer(settings, input, reflection);
    if (!theirs) continue;
    // With zeros for inputs, a driver would fold much of the peer's shader away.
    if (const size_t count = CountInterpolators(theirs->words); count != reflection.interpolators.size()) {
      throw Failure("{}: the peer's output has {} interpolators, but INTERPOLATORS asks for {}", input.name,
                    count, reflection.interpolators.size());
    }
    shaders.push_back({input, reflection, theirs->words, theirs->microseconds / 1000});
  }
  return shaders;
}

std::vector<PixelShader> ReadBesideGlsl() {
  std::set<fs::path> listings;
  for (const fs::directory_entry& entry : fs::directory_iterator(SPVS_LISTINGS_DIR)) {
    if (entry.path().extension() == ".txt") listings.insert(entry);
  }
  std::vector<PixelShader> shaders;
  for (const fs::path& listing : listings) {
    const std::string name = listing.stem().stem();
    const xenos::Shader shader = Unwrap(xenos::Assemble(ReadTextFile(listing), xenos::Stage::kPixel));
    shaders.push_back({{name, shader},
                       Unwrap(xenos::Translator().Reflect(shader)),
                       LoadModule(fs::path(SPVS_COMPILED_GLSL_DIR) / (name + ".spv"))});
  }
  return shaders;
}

}  // namespace spvs::tools::bench
