#define XXH_INLINE_ALL
#include <xxhash.h>

#include <random>

#include "assembler/assembler.h"
#include "frontend-microcode/files/read_results.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tools::AssembleMicrocode;
using tools::BigEndianBytes;
using xenos::ByteOrder;
using xenos::Stage;

Stage StageOf(std::string_view listing, const xenos::FileHints& hints = {}) {
  return Read(BigEndianBytes(AssembleMicrocode(listing)), hints).shaders.at(0).shader.stage;
}

// An empty exece in one byte order, and an empty cexece in the other.
const std::vector<uint32_t> kEitherOrder = {0, 0, 0x20000040};

TEST(BareMicrocode, ContentSettlesTheByteOrder) {
  const auto words = SamplePixelShader().shader.microcode;
  for (const FileBytes& bytes : {BigEndianBytes(words), LittleEndianBytes(words)}) {
    const xenos::ShaderFile file = Read(bytes);
    EXPECT_EQ(file.kind, xenos::FileKind::kMicrocode);
    EXPECT_EQ(file.shaders.at(0).shader.microcode, words);
    EXPECT_EQ(file.shaders[0].hash, XXH3_64bits(BigEndianBytes(words).data(), bytes.size()));
  }
}

TEST(BareMicrocode, AProgramOutweighsTheStubThatItsOtherOrderGives) {
  std::vector<uint32_t> words = AssembleMicrocode("exece; add oC0, r0, r0");
  words[1] |= 0x20 << 16;  // Unused bits of a cnop, which in the other order make an empty exece.
  ASSERT_EQ(Read(BigEndianBytes(words), {.name = "a.ps", .byte_order = ByteOrder::kLittle}).shaders.size(),
            1U);
  for (const char* name : {"a.bin", "a.ucode.bin.frag"}) {
    EXPECT_EQ(Read(BigEndianBytes(words), {name}).shaders.at(0).shader.microcode, words);
    EXPECT_EQ(Read(LittleEndianBytes(words), {name}).shaders.at(0).shader.microcode, words);
  }
}

TEST(BareMicrocode, ContentSettlesTheStage) {
  EXPECT_EQ(StageOf("exece; mov oPos, c0"), Stage::kVertex);
  EXPECT_EQ(StageOf("alloc position; exece; mov o0, c0"), Stage::kVertex);
  EXPECT_EQ(StageOf("exece; mov oC0, c0"), Stage::kPixel);
  EXPECT_EQ(StageOf("exece; mov oDepth, c0"), Stage::kPixel);
}

TEST(BareMicrocode, ASettledDumpThatOnlyALenientHostTakesIsRead) {
  const std::vector<uint32_t> words = {0x1001, 0x2000, 0, 0xC80F8014, 0, 0xC2000000};  // It writes export 20.
  const FileBytes big = BigEndianBytes(words);
  const std::string name = fmt::format("shader_{:016X}.ucode.bin.vert", XXH3_64bits(big.data(), big.size()));
  EXPECT_THAT(ReadError(big, {.stage = Stage::kVertex}), HasSubstr("export"));
  const xenos::Shader shader = Read(LittleEndianBytes(words), {name}).shaders.at(0).shader;
  std::vector<uint32_t> output;
  EXPECT_FALSE(xenos::Translator().Translate(shader, {}, output));
  EXPECT_TRUE(xenos::Translator({.lenient = true}).Translate(shader, {}, output));
}

TEST(BareMicrocode, AnOpenStageNeedsAHint) {
  const char* listing = "alloc export = 1; exece; mov eA, c0; mov eM0, c1";
  EXPECT_THAT(ReadError(BigEndianBytes(AssembleMicrocode(listing))), HasSubstr("state its stage"));
  EXPECT_EQ(StageOf(listing, {.name = "a.vert/b.PS"}), Stage::kPixel);
  EXPECT_EQ(StageOf(listing, {.name = "C:\\dumps\\b.vs"}), Stage::kVertex);
  EXPECT_EQ(StageOf(listing, {.name = "b.frag", .stage = Stage::kVertex}), Stage::kVertex);
}

TEST(BareMicrocode, AnOpenByteOrderNeedsAHint) {
  const FileBytes big = BigEndianBytes(kEitherOrder);
  const FileBytes little = LittleEndianBytes(kEitherOrder);
  const auto words = [](const FileBytes& file, const xenos::FileHints& hints) {
    return Read(file, hints).shaders.at(0).shader.microcode;
  };
  EXPECT_THAT(ReadError(big, {.name = "a.vs"}), HasSubstr("both byte orders"));
  EXPECT_EQ(words(big, {.name = "a.vs", .byte_order = ByteOrder::kBig}), kEitherOrder);
  EXPECT_EQ(words(little, {.name = "a.vs", .byte_order = ByteOrder::kLittle}), kEitherOrder);
  EXPECT_EQ(words(little, {.name = "renamed.ucode.bin.vert"}), kEitherOrder);

  for (const std::string& name :
       {fmt::format("shader_{:016X}.ucode.bin.vert", XXH3_64bits(big.data(), big.size())),
        fmt::format("shader_d3d12_{:016X}.bin.frag", XXH64(big.data(), big.size(), 0))}) {
    EXPECT_EQ(words(big, {name}), kEitherOrder) << name;
    EXPECT_EQ(words(little, {name}), kEitherOrder) << name;
    EXPECT_THAT(Read(little, {name}).warnings, testing::IsEmpty());
  }
}

TEST(BareMicrocode, AnEditedDumpIsReadWithAWarning) {
  const auto words = SamplePixelShader().shader.microcode;
  const xenos::ShaderFile file = Read(LittleEndianBytes(words), {"shader_0123456789ABCDEF.ucode.bin.frag"});
  EXPECT_EQ(file.shaders.at(0).shader.microcode, words);
  EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("hash")));
}

TEST(BareMicrocode, WrongHintsAreRefusedWithThePlace) {
  const FileBytes file = BigEndianBytes(AssembleMicrocode("exece; mov oPos, c0"));
  EXPECT_THAT(ReadError(file, {.stage = Stage::kPixel}),
              HasSubstr("slot 1: export 62 does not exist in a pixel"));
  EXPECT_THAT(ReadError(file, {.byte_order = ByteOrder::kLittle}), HasSubstr("as little-endian microcode"));
}

TEST(BareMicrocode, OtherFilesAreRefusedForWhatTheyAre) {
  const auto error = [](std::string_view text, std::string_view name = "") {
    return ReadError({text.begin(), text.end()}, {name});
  };
  EXPECT_THAT(error(""), HasSubstr("empty"));
  EXPECT_THAT(error("hello"), HasSubstr("5 bytes are not a whole number"));
  EXPECT_THAT(error("hello, world"), HasSubstr("no microcode in either byte order"));
  EXPECT_THAT(error(std::string(1200, '\0')), HasSubstr("no exec in it ends"));
  EXPECT_THAT(error(std::string(1'200'000, '\0')), HasSubstr("too many"));
  EXPECT_THAT(error("// Generated\nxps_3_0\n"), HasSubstr("line 2: this listing is in the XDK's dialect"));
  EXPECT_THAT(error("DXBC", "shader_0123456789ABCDEF_0000000000000001.d3d12.bin.frag"),
              HasSubstr("Xenia's own"));
  EXPECT_THAT(error("XEX2...."), HasSubstr("decrypt"));
  EXPECT_THAT(error("XNBw\x05\x80"), HasSubstr("not for the Xbox 360"));
  EXPECT_THAT(error("XNBx\x05\x80"), HasSubstr("unpacked first"));
}

TEST(BareMicrocode, RandomBytesAreNotTakenForIt) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int i = 0; i < 5000; ++i) {
    std::vector<uint32_t> words(3 * (1 + random() % 500));
    for (uint32_t& word : words) word = random();
    accepted += xenos::ReadShaderFile(BigEndianBytes(words), {.stage = Stage::kVertex}) ? 1 : 0;
  }
  EXPECT_EQ(accepted, 0);
}

TEST(XeniaNames, OnlyListingsTranslationsAndPipelinesAreByproducts) {
  for (const char* name : {"shader_0123456789ABCDEF.ucode.vert", "dump/shader_0123456789abcdef.ucode.frag",
                           "shader_0123456789ABCDEF_000000000000FFFF.vulkan.bin.vert",
                           "shader_0123456789ABCDEF_000000000000FFFF.d3d12_rov.frag",
                           "shader_vk_0123456789ABCDEF.frag", "4D5307E6.rtv.d3d12.xpso"}) {
    EXPECT_TRUE(xenos::IsXeniaByproduct(name)) << name;
  }
  for (const char* name :
       {"shader_0123456789ABCDEF.ucode.bin.vert", "shader_d3d12_0123456789ABCDEF.bin.frag", "4D5307E6.xsh",
        "shader_water.frag", "mine.ucode.vert", "shader_.vert", ".vert", ""}) {
    EXPECT_FALSE(xenos::IsXeniaByproduct(name)) << name;
  }
}

TEST(FileRoles, TellListingsAndByproductsFromInputs) {
  using enum xenos::FileRole;
  const std::pair<const char*, xenos::FileRole> cases[] = {
      {"shader_0123456789ABCDEF.ucode.vert", kListing},
      {"shader_vk_0123456789ABCDEF.frag", kListing},
      {"mine.ucode.frag", kListing},
      {"shader_0123456789ABCDEF_000000000000FFFF.d3d12_rov.frag", kByproduct},
      {"cache\\shaders\\local\\4D5307E6.vk.bin", kByproduct},
      {"Sky.vsm", kByproduct},
      {"Sky.PSM", kByproduct},
      {"SkyVS.updb", kByproduct},
      {"shader_0123456789ABCDEF.ucode.bin.vert", kInput},
      {"/usr/local/water.bin", kInput},
      {"4D5307E6.vk.bin", kInput},
      {"a.vsm/Sky", kInput},
      {"", kInput}};
  for (const auto& [path, role] : cases) EXPECT_EQ(xenos::RoleOfFile(path), role) << path;
}

}  // namespace
}  // namespace spvs::test
