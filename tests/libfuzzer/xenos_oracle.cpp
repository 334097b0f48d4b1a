#include "xenos_oracle.h"

#include <cstdio>
#include <cstdlib>

#include "frontend-microcode/translator/variants.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"
#include "spv_structurize/xenos_files.h"

namespace spvs::test {
namespace {

constexpr size_t kMaxValidatedWords = 20'000;  // SPIRV-Tools is far from linear.

void Require(bool holds, const char* claim, const std::string& detail = {}) {
  if (holds) return;
  std::fprintf(stderr, "not so: %s\n%s\n", claim, detail.c_str());
  std::abort();
}

}  // namespace

void CheckTranslation(const xenos::Shader& shader, const xenos::Key& key, const xenos::Host& host) {
  const Result<std::string> listed = xenos::Disassemble(shader);
  xenos::Translator translator(host);
  std::vector<uint32_t> words;
  if (!translator.Translate(shader, key, words)) return;
  const std::string listing = listed ? *listed : listed.error().message;
  Require(listed || host.lenient, "what translates without leniency has a listing", listing);

  const Result<ModuleShape> shape = Check(words);
  Require(static_cast<bool>(shape), "the output passes the checker", shape.error().message + "\n" + listing);
  if (words.size() <= kMaxValidatedWords && IsKnownToValidator(words)) {
    const auto complaint = tools::Validate(words);
    Require(!complaint, "the output is valid", complaint.value_or("") + "\n" + listing);
  }

  const auto bare = xenos::TranslateUnstructured(shader, key, host);
  Require(bare && Verify(*bare, words), "the output does what the unstructured translation does", listing);

  const auto reflection = translator.Reflect(shader);
  std::vector<uint32_t> again;
  if (!reflection) {
    // The key's constants may have folded away the path that is at fault.
    return Require(!translator.Translate(shader, {}, again),
                   "what translates under any constants has a reflection", listing);
  }
  Require(translator.Translate(shader, Normalize(key, *reflection), again) && again == words,
          "the normalized key gives the same output", listing);
}

void CheckShaderFile(View<uint8_t> file, std::string_view name) {
  const Result<xenos::ShaderFile> result = xenos::ReadShaderFile(file, {name});
  if (!result) return Require(!result.error().message.empty(), "a refusal has a reason");
  for (const xenos::StoredShader& stored : result->shaders) {
    Require(result->kind == xenos::FileKind::kListing ||
                stored.offset + 4 * stored.shader.microcode.size() <= file.size(),
            "a shader lies within its file");
    CheckTranslation(stored.shader);
  }
}

}  // namespace spvs::test
