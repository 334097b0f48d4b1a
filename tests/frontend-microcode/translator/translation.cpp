#include "frontend-microcode/translator/translation.h"

#include "assembler/assembler.h"
#include "io/assembly.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"

namespace spvs::test {

xenos::Shader Vertex(std::string_view listing) {
  return {xenos::Stage::kVertex, tools::AssembleMicrocode(listing)};
}
xenos::Shader Pixel(std::string_view listing) {
  return {xenos::Stage::kPixel, tools::AssembleMicrocode(listing)};
}

size_t Translation::Count(std::string_view piece) const {
  size_t count = 0;
  for (size_t at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

Translation Translate(const xenos::Shader& shader, const xenos::Key& key, const xenos::Host& host) {
  Translation result;
  result.statistics = tools::Unwrap(xenos::Translator(host).Translate(shader, key, result.words));
  if (const auto complaint = tools::Validate(result.words)) throw std::runtime_error(*complaint);
  tools::Unwrap(Check(result.words));
  result.text = tools::Disassemble(result.words, tools::IdStyle::kFriendlyNames);
  return result;
}

xenos::Reflection Reflect(const xenos::Shader& shader) {
  return tools::Unwrap(xenos::Translator().Reflect(shader));
}

testing::AssertionResult IsRefused(const xenos::Shader& shader, std::string_view piece, const xenos::Key& key,
                                   const xenos::Host& host) {
  const std::vector<uint32_t> before{1, 2, 3};
  std::vector<uint32_t> output = before;
  const Result<Statistics> result = xenos::Translator(host).Translate(shader, key, output);
  if (result) return testing::AssertionFailure() << "it was translated";
  if (output != before) return testing::AssertionFailure() << "the output was changed";
  if (result.error().message.find(piece) == std::string::npos)
    return testing::AssertionFailure() << result.error().message;
  return testing::AssertionSuccess();
}

std::string Repeat(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

}  // namespace spvs::test
