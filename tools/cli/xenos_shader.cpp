#include "cli/xenos_shader.h"

#include "cli/contexts.h"
#include "cli/emit.h"
#include "cli/json.h"
#include "io/failure.h"
#include "spv_structurize/xenos_files.h"
#include "xnb/xnb.h"

namespace spvs::cli {
namespace {

using tools::Unwrap;

class XenosShader : public Shader {
 public:
  XenosShader(std::filesystem::path path, Origin origin, xenos::Shader shader, const xenos::Key& key,
              bool one_of_several)
      : path_(std::move(path)),
        origin_(origin),
        shader_(std::move(shader)),
        key_(key),
        one_of_several_(one_of_several) {}

  Product Convert(const Options& options) const override {
    if (options.check_only) throw tools::Failure("this is Xenos microcode, and --check is for SPIR-V");
    // The options are the same for every shader of a run.
    std::optional<xenos::Translator>& kept = ThisThreadsContexts().translator;
    xenos::Translator& translator = kept ? *kept : kept.emplace(options.host);
    if (options.emit == Emit::kReflection) return {.contents = Reflect(translator)};
    Product product =
        options.emit == Emit::kListing ? Product{.contents = List()} : Translate(translator, options);
    if (options.print_reflection) product.reflection = Reflect(translator);
    return product;
  }

  std::optional<Origin> origin() const override { return origin_; }

 private:
  std::string Reflect(xenos::Translator& translator) const {
    return ReflectionLine(path_, origin_, Unwrap(translator.Reflect(shader_)), shader_.variables);
  }

  std::string List() const {
    const std::string heading = one_of_several_ ? "// " + Describe(origin_) + '\n' : "";
    return heading + Unwrap(xenos::Disassemble(shader_));
  }

  Product Translate(xenos::Translator& translator, const Options& options) const {
    Product product;
    std::vector<uint32_t> output;
    const auto start = std::chrono::steady_clock::now();
    product.statistics = Unwrap(translator.Translate(shader_, key_, output));
    product.time = std::chrono::steady_clock::now() - start;

    std::vector<uint32_t> unstructured;
    if (options.verifies() || options.emit == Emit::kDot) {
      unstructured = Unwrap(xenos::TranslateUnstructured(shader_, key_, options.host));
    }
    product.verdict = JudgeTranslation(unstructured, output, options.microcode_env, options);
    product.contents = EmitModule(options.emit, unstructured, output);
    return product;
  }

  std::filesystem::path path_;
  Origin origin_;
  xenos::Shader shader_;
  xenos::Key key_;
  bool one_of_several_;
};

}  // namespace

InputFile ReadXenosShaders(const std::filesystem::path& path, const std::vector<uint8_t>& bytes,
                           const Options& options, const KnownConstants& constants) {
  const bool packed = tools::IsPackedXnb(bytes);
  const std::vector<uint8_t> unpacked = packed ? Unwrap(tools::UnpackXnb(bytes)) : std::vector<uint8_t>();
  const std::string name = path.filename().string();
  xenos::ShaderFile found =
      Unwrap(xenos::ReadShaderFile(packed ? unpacked : bytes, {name, options.stage, options.byte_order}));

  InputFile file;
  const bool several = found.shaders.size() > 1;
  for (xenos::StoredShader& stored : found.shaders) {
    const Origin origin = {file.shaders.size(), stored.offset,         stored.shader.stage,
                           stored.hash,         stored.container_size, stored.container_hash};
    constants.AddTo(stored.shader, stored.hash);
    xenos::Key key = options.key;
    constants.AddTo(key, stored.hash);
    file.shaders.push_back(
        std::make_unique<XenosShader>(path, origin, std::move(stored.shader), key, several));
  }
  for (Error& error : found.damaged) file.damage.push_back(std::move(error.message));
  file.warnings = std::move(found.warnings);
  return file;
}

}  // namespace spvs::cli
