#include <set>

#include "frontend-microcode/files/read_results.h"
#include "io/files.h"
#include "io/spirv_tools.h"
#include "support/outside.h"
#include "xnb/xnb.h"

namespace spvs::test {
namespace {

// A container's elements name exactly its fetches, so this ties the tables to the microcode.
void ExpectElementsAtFetches(const xenos::Shader& shader, const xenos::Reflection& reflection) {
  std::set<uint32_t> elements, fetches;
  for (const xenos::VertexElement& element : shader.vertex_elements) elements.insert(element.slot);
  for (const xenos::VertexFetchInfo& fetch : reflection.vertex_fetches) fetches.insert(fetch.slot);
  EXPECT_EQ(elements, fetches);
}

// Whatever float constant a compiled shader reads is a literal or has a name.
void ExpectConstantsNamed(const xenos::StoredShader& stored, const xenos::Reflection& reflection) {
  for (const uint32_t index : reflection.float_constants) {
    EXPECT_TRUE(std::ranges::any_of(stored.constants,
                                    [&](const xenos::NamedConstant& constant) {
                                      return constant.set == xenos::RegisterSet::kFloat &&
                                             index - constant.first < constant.count;
                                    }))
        << "c" << index;
  }
}

void ExpectListingAssembles(const xenos::Shader& shader) {
  const std::string listing = tools::Unwrap(xenos::Disassemble(shader));
  EXPECT_EQ(tools::Unwrap(xenos::Disassemble(tools::Unwrap(xenos::Assemble(listing)))), listing);
}

TEST(RealFiles, EveryShaderIsFoundListedAndTranslated) {
  const auto folder = RealPath("xenos");
  if (!folder) GTEST_SKIP() << kNoRealShaders;
  xenos::Translator translator;
  size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    FileBytes bytes = tools::ReadFile(entry.path());
    if (tools::IsPackedXnb(bytes)) {
      if (!SPVS_HAS_MSPACK) continue;
      bytes = tools::Unwrap(tools::UnpackXnb(bytes));
    }
    const std::string name = entry.path().filename().string();
    const xenos::ShaderFile file = Read(bytes, {name});
    EXPECT_TRUE(file.damaged.empty() && file.warnings.empty()) << name;
    for (const xenos::StoredShader& stored : file.shaders) {
      SCOPED_TRACE(fmt::format("{} at {:#x}", name, stored.offset));
      ++count;
      ExpectListingAssembles(stored.shader);
      std::vector<uint32_t> words;
      tools::Unwrap(translator.Translate(stored.shader, {}, words));
      EXPECT_EQ(tools::Validate(words), std::nullopt);
      if (file.kind != xenos::FileKind::kContainers) continue;
      const xenos::Reflection reflection = tools::Unwrap(translator.Reflect(stored.shader));
      ExpectElementsAtFetches(stored.shader, reflection);
      ExpectConstantsNamed(stored, reflection);
    }
  }
  EXPECT_EQ(count, SPVS_HAS_MSPACK ? 256U : 232U);
}

}  // namespace
}  // namespace spvs::test
