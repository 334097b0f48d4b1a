#include <llvm/Config/llvm-config.h>

#include "cli/compiler.h"
#include "cli/run.h"
#include "cli/spirv_shader.h"
#include "io/files.h"
#include "io/load_module.h"
#include "llc/back_end.h"

namespace spvs::llc {
namespace {

using tools::Failure;

// Unlike the module that it wraps, this may not replace its input file.
class CompiledShader : public cli::Shader {
 public:
  explicit CompiledShader(std::unique_ptr<cli::Shader> module) : module_(std::move(module)) {}

  cli::Product Convert(const cli::Options& options) const override { return module_->Convert(options); }

 private:
  std::unique_ptr<cli::Shader> module_;
};

cli::InputFile Compile(const std::vector<uint8_t>& bytes, const Settings& settings,
                       const cli::Options& options) {
  if (bytes.empty()) throw Failure("the file is empty");
  if (tools::IsSpirvBinary(bytes)) throw Failure("this is SPIR-V, not LLVM IR; give it to spv-structurize");
  Compiled compiled = RunBackEnd(tools::AsChars(bytes), settings);
  std::unique_ptr<cli::Shader> module = cli::ReadSpirvShader(compiled.module, options);
  if (!module) throw Failure("LLVM wrote no SPIR-V module");
  cli::InputFile file = {.warnings = std::move(compiled.warnings)};
  file.shaders.push_back(std::make_unique<CompiledShader>(std::move(module)));
  return file;
}

int ParseLevel(const std::string& text) {
  if (text.size() != 1 || text[0] < '0' || text[0] > '3')
    throw Failure("-O: expected 0 to 3, not '{}'", text);
  return text[0] - '0';
}

cli::Compiler DescribeCompiler(Settings& settings) {
  return {
      .name = "spv-structurize-llc",
      .description =
          "Compiles LLVM IR to SPIR-V for Vulkan, with LLVM's back end and spv-structurize's structurizer.",
      .input_help = "LLVM IR as text or bitcode, or - for standard input",
      .version = "LLVM " LLVM_VERSION_STRING,
      .options = {{"-O", "0|1|2|3", "The back end's optimization level, as for llc (default 2)",
                   [&](const std::string& text) { settings.level = ParseLevel(text); }},
                  {"--mtriple", "TRIPLE", "Replaces the module's target triple",
                   [&](const std::string& text) { settings.triple = text; }},
                  {"--spirv-ext", "LIST", "Extensions that LLVM may use, as for llc: +SPV_A,+SPV_B or all",
                   [&](const std::string& text) { settings.extensions = text; }}},
      .compile = [&](const std::vector<uint8_t>& bytes,
                     const cli::Options& options) { return Compile(bytes, settings, options); },
  };
}

}  // namespace
}  // namespace spvs::llc

int main(int argc, char** argv) {
  spvs::llc::Settings settings;
  const spvs::cli::Compiler compiler = spvs::llc::DescribeCompiler(settings);
  return spvs::cli::Main(argc, argv, &compiler);
}
