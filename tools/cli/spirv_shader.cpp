#include "cli/spirv_shader.h"

#include <algorithm>
#include <cctype>

#include "cli/contexts.h"
#include "cli/emit.h"
#include "cli/id_names.h"
#include "cli/target.h"
#include "io/failure.h"
#include "io/files.h"
#include "io/load_module.h"
#include "io/statements.h"
#include "io/text.h"
#include "spv_structurize/check.h"

namespace spvs::cli {
namespace {

using tools::Failure;

// A file cut off between two instructions reads as a module, and would pass for one with a fault of its own.
void RefuseIfCutShort(const spirv::Module& module) {
  bool has_memory_model = false;
  bool is_library = false;
  for (const spirv::Instruction global : module.globals()) {
    has_memory_model |= global.op() == spv::Op::OpMemoryModel;
    is_library |=
        global.op() == spv::Op::OpCapability && spv::Capability{global[1]} == spv::Capability::Linkage;
    if (global.op() == spv::Op::OpEntryPoint && module.OpOf(global[2]) == spv::Op::OpNop) {
      throw Failure("the entry point {} is never defined; is the file cut short?",
                    module.Describe(global[2]));
    }
  }
  if (module.functions().empty() && !(has_memory_model && is_library)) {
    throw Failure("the module has no function; is the file cut short?");
  }
}

// Without this, such a file would be refused as microcode.
void RefuseAssemblyWithNuls(const std::vector<uint8_t>& bytes) {
  const std::string_view raw = tools::AsChars(bytes);
  const auto is_control = [](uint8_t byte) { return byte != 0 && byte < ' ' && std::isspace(byte) == 0; };
  if (!raw.contains('\0') || std::ranges::any_of(bytes, is_control)) return;
  std::string text(raw);
  std::erase(text, '\0');
  if (!tools::IsSpirvAssembly(text)) return;
  throw Failure(
      "{}: a NUL byte in SPIR-V assembly; if the text is UTF-16, it is damaged or lacks its byte-order mark",
      tools::PlaceIn(raw, raw.substr(raw.find('\0'))));
}

class SpirvShader : public Shader {
 public:
  SpirvShader(std::vector<uint32_t> words, std::string assembly)
      : words_(std::move(words)), assembly_(std::move(assembly)) {}

  Product Convert(const Options& options) const override {
    if (options.print_reflection || options.emit == Emit::kReflection || options.emit == Emit::kListing) {
      throw Failure("this is SPIR-V, and only Xenos microcode has a listing or reflection");
    }
    try {
      spirv::Module input;
      tools::Unwrap(input.Read(words_));
      RefuseIfCutShort(input);
      return options.check_only ? CheckOnly() : WithNames(Structurize(input, options), options.emit);
    } catch (const Failure& failure) {
      throw Failure("{}", IdNames(assembly_).InMessage(failure.what()));
    }
  }

  bool survives_conversion() const override { return assembly_.empty(); }

 private:
  Product CheckOnly() const {
    const Result<ModuleShape> shape = Check(words_);
    if (!shape) throw Failure("not structured: {}", shape.error().message);
    return {};
  }

  Product Structurize(const spirv::Module& input, const Options& options) const {
    std::optional<Structurizer>& structurizer = ThisThreadsContexts().structurizer;
    if (!structurizer) structurizer.emplace();
    const spv_target_env env = TargetEnvOf(input, options.target_env);

    Product product;
    std::vector<uint32_t> output;
    const auto start = std::chrono::steady_clock::now();
    product.statistics = tools::Unwrap(structurizer->Run(words_, output, {.normalize = options.normalize}));
    product.time = std::chrono::steady_clock::now() - start;
    product.verdict = JudgeRewrite(input, output, env, options);
    product.contents = EmitModule(options.emit, words_, output);
    return product;
  }

  Product WithNames(Product product, Emit form) const {
    if (assembly_.empty() || (form == Emit::kBinary && !product.verdict.message.contains('%')))
      return product;
    const IdNames names(assembly_);
    product.verdict.message = names.InMessage(product.verdict.message);
    if (form == Emit::kAssembly) product.contents = names.InAssembly(product.contents);
    if (form == Emit::kDot) product.contents = names.InMessage(product.contents);
    return product;
  }

  std::vector<uint32_t> words_;
  std::string assembly_;  // Empty for a binary.
};

}  // namespace

std::unique_ptr<Shader> ReadSpirvShader(const std::vector<uint8_t>& bytes, const Options& options) {
  if (tools::IsSpirvBinary(bytes)) return std::make_unique<SpirvShader>(tools::DecodeSpirvBinary(bytes), "");
  std::optional<std::string> text = tools::DecodeText(bytes);
  if (!text) RefuseAssemblyWithNuls(bytes);
  if (!text || !tools::IsSpirvAssembly(*text)) return nullptr;
  std::vector<uint32_t> words = AssembleForTarget(*text, options.target_env);
  return std::make_unique<SpirvShader>(std::move(words), std::move(*text));
}

}  // namespace spvs::cli
