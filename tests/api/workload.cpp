#include "api/workload.h"

#include "assembler/assembler.h"
#include "io/files.h"
#include "probe/families.h"
#include "probe/probe.h"
#include "spv_structurize/check.h"
#include "spv_structurize/xenos_files.h"

namespace spvs::test {
namespace {

std::string NestedCalls() {
  return "call a; alloc colors; exece; mov oC0, r0;"
         "label a; loop i16, a2; label a1; call b; endloop i16, a1; label a2; ret;"
         "label b; ccall b128, c; ccall b129, c; ret;"
         "label c; setp_gt r1.x, r0.x; (p0) call d; ret;"
         "label d; tfetch2D r0, r0.xy, tf1; ret";
}

template <typename Outcome>
bool Note(const Outcome& outcome, std::string& log) {
  if (!outcome) log += "error: " + outcome.error().message + '\n';
  return static_cast<bool>(outcome);
}

}  // namespace

Workload::Workload(uint32_t blocks) {
  namespace probe = tools::probe;
  for (const std::string_view family : probe::FamilyNames()) {
    modules_.push_back(probe::BuildShader({.graph = probe::Generate(family, blocks, 1), .live_values = 2}));
  }
  for (const std::string& listing :
       {tools::ReadTextFile(SPVS_SOURCE_DIR "/examples/samples/blur.frag.txt"),
        tools::ReadTextFile(SPVS_SOURCE_DIR "/examples/samples/transform.vert.txt"), NestedCalls()}) {
    microcode_files_.push_back(tools::BigEndianBytes(tools::AssembleMicrocode(listing)));
  }
}

std::string Workload::Run(Structurizer& structurizer, xenos::Translator& translator) const {
  std::string log;
  std::vector<uint32_t> output;
  for (const std::vector<uint32_t>& module : modules_) {
    if (!Note(structurizer.Run(module, output), log)) continue;
    Note(CheckRewrite(module, output), log);
    Note(Verify(module, output), log);
    log += tools::AsChars(output);
  }
  for (const std::vector<uint8_t>& bytes : microcode_files_) {
    const Result<xenos::ShaderFile> file = xenos::ReadShaderFile(bytes);
    if (!Note(file, log)) continue;
    const xenos::Shader& shader = file->shaders.at(0).shader;
    Note(translator.Reflect(shader), log);
    if (const auto listing = xenos::Disassemble(shader); Note(listing, log)) log += *listing;
    if (Note(translator.Translate(shader, {}, output), log)) log += tools::AsChars(output);
  }
  return log;
}

std::string Workload::Run() const {
  Structurizer structurizer;
  xenos::Translator translator;
  return Run(structurizer, translator);
}

}  // namespace spvs::test
