#include "driver-fuzz/amber.h"

#include <fmt/format.h>

#include "io/assembly.h"

namespace spvs::tools::fuzz {
namespace {

constexpr size_t kWordsInRow = 8;

std::string Shader(std::string_view stage, const std::string& assembly) {
  return fmt::format("SHADER {0} {0}_shader SPIRV-ASM TARGET_ENV spv1.3\n{1}END\n\n", stage, assembly);
}

std::string Row(const std::vector<uint32_t>& words, size_t first) {
  return fmt::to_string(fmt::join(std::span(words).subspan(first, kWordsInRow), " "));
}

std::string Inputs(const Specimen& specimen) {
  std::string text = "BUFFER cells DATA_TYPE uint32 DATA\n";
  for (size_t i = 0; i < specimen.inputs.size(); i += kWordsInRow) text += Row(specimen.inputs, i) + '\n';
  return text + "END\n\n";
}

std::string ComputeScript(const Specimen& specimen) {
  std::string text = Shader("compute", specimen.Assembly()) + Inputs(specimen);
  text += fmt::format(R"(PIPELINE compute pipeline
  ATTACH compute_shader
  BIND BUFFER cells AS storage DESCRIPTOR_SET 0 BINDING 0
END

RUN pipeline {} 1 1

)",
                      specimen.inputs.size() / specimen.probe.workgroup_size());
  for (size_t i = 0; i < specimen.expected.size(); i += kWordsInRow) {
    text += fmt::format("EXPECT cells IDX {} EQ {}\n", i * sizeof(uint32_t), Row(specimen.expected, i));
  }
  return text;
}

std::string FragmentScript(const Specimen& specimen) {
  std::string text = Shader("vertex", Disassemble(probe::BuildCoveringVertexShader())) +
                     Shader("fragment", specimen.Assembly()) + Inputs(specimen);
  text += fmt::format(R"(BUFFER image FORMAT R8G8B8A8_UNORM

PIPELINE graphics pipeline
  ATTACH vertex_shader
  ATTACH fragment_shader
  FRAMEBUFFER_SIZE {0} {1}
  BIND BUFFER image AS color LOCATION 0
  BIND BUFFER cells AS storage DESCRIPTOR_SET 0 BINDING 0
END

CLEAR_COLOR pipeline 0 0 0 0
CLEAR pipeline
RUN pipeline DRAW_RECT POS 0 0 SIZE {0} {1}

)",
                      probe::kImageWidth, specimen.inputs.size() / probe::kImageWidth);
  for (size_t i = 0; i < specimen.expected.size(); ++i) {
    const uint32_t word = specimen.expected[i];
    text += fmt::format("EXPECT image IDX {} {} SIZE 1 1 EQ_RGBA {} {} {} {}\n", i % probe::kImageWidth,
                        i / probe::kImageWidth, word & 0xFF, word >> 8 & 0xFF, word >> 16 & 0xFF, word >> 24);
  }
  return text;
}

}  // namespace

std::string AmberScript(const Specimen& specimen) {
  std::string text = "#!amber\n# Each invocation computes one word from one word of the buffer.\n\n";
  if (specimen.probe.ballot_lanes != 0) {
    text += fmt::format("# Needs subgroups of at least {} lanes.\n", specimen.probe.ballot_lanes);
    text += "DEVICE_EXTENSION VK_KHR_shader_maximal_reconvergence\n\n";
  }
  return text + (specimen.probe.stage == probe::Stage::kCompute ? ComputeScript(specimen)
                                                                : FragmentScript(specimen));
}

}  // namespace spvs::tools::fuzz
