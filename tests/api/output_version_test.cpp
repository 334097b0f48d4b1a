// Shader caches trust SPVS_OUTPUT_VERSION, whichever compiler built the library.
#include <gtest/gtest.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "assembler/assembler.h"
#include "common/files.h"
#include "common/load_module.h"
#include "spv_structurize/structurize.h"
#include "spv_structurize/version.h"
#include "spv_structurize/xenos.h"

namespace spvs::test {
namespace {

constexpr int kRecordedVersion = 1;
constexpr uint64_t kRecordedHash = 305710994350633433U;

std::string OutputsOfSamples() {
  const std::filesystem::path samples = SPVS_SOURCE_DIR "/tools/samples";
  std::string outputs;
  for (const char* const name : {"search.spvasm", "two_entries.spvasm"}) {
    outputs += tools::AsChars(tools::Unwrap(Structurize(tools::LoadModule(samples / name))));
  }
  for (const auto& [name, stage] :
       {std::pair{"transform.vert.txt", xenos::Stage::kVertex}, {"blur.frag.txt", xenos::Stage::kPixel}}) {
    xenos::Shader shader;
    shader.stage = stage;
    shader.microcode = tools::AssembleMicrocode(tools::ReadTextFile(samples / name));
    std::vector<uint32_t> words;
    tools::Unwrap(xenos::Translator().Translate(shader, {}, words));
    outputs += tools::AsChars(words);
  }
  return outputs;
}

TEST(OutputVersion, ChangesWhenTheOutputDoes) {
  const std::string outputs = OutputsOfSamples();
  ASSERT_EQ(SPVS_OUTPUT_VERSION, kRecordedVersion) << "Record the new version here.";
  EXPECT_EQ(XXH3_64bits(outputs.data(), outputs.size()), kRecordedHash)
      << "Record the new hash here. If the library changed, and this version was released, raise it too.";
}

}  // namespace
}  // namespace spvs::test
