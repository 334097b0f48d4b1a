// Microcode, and the options that apply to it.
#include "io/load_module.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Cli, TranslatesBothStagesForVulkan11) {
  for (const std::string shader : {kPixelShader, kVertexShader}) {
    ASSERT_THAT(Run(shader + " --verify -o out.spv"), SucceedsQuietly());
    EXPECT_TRUE(IsValid("out.spv"));
    EXPECT_EQ(tools::LoadModule("out.spv")[1], 0x10300);
  }
}

TEST_F(Cli, TranslatesForEveryVulkan) {
  for (const std::string env : {"vulkan1.0", "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3"}) {
    ASSERT_THAT(Run("blur.ucode.bin.frag -o out.spv --target-env " + env), SucceedsQuietly());
    EXPECT_TRUE(IsValid("out.spv", env));
  }
}

TEST_F(Cli, StageAndEndianSettleBareMicrocode) {
  Write("big", Read(kPixelShader));
  Write("little", WithWordsSwapped(Read(kPixelShader)));
  const std::string expected = Run("blur.ucode.bin.frag -o -").out;
  EXPECT_EQ(Run("big --stage pixel --endian big -o -").out, expected);
  EXPECT_EQ(Run("- --stage=ps --endian=little -o - < little").out, expected);
  EXPECT_THAT(Run("big --stage pixel --endian little -o -"), Exits(1, "big: as little-endian"));
}

TEST_F(Cli, RefusesWhatIsNoShader) {
  Write("empty", "");
  Write("letter.txt", "Dear reader, these are three slots.\n");
  Write("zeros", std::string(120, '\0'));
  for (const std::string name : {"empty", "letter.txt", "zeros", "missing"}) {
    EXPECT_THAT(Run(name + " -o out.spv"), Exits(1, "error: " + name + ": "));
  }
  EXPECT_THAT(Run("letter.txt -o out.spv"), Exits(1, "text, but not SPIR-V assembly"));
  EXPECT_FALSE(std::filesystem::exists("out.spv"));
}

TEST_F(Cli, WritesEachShaderOfAFileIntoAFolder) {
  Write("game.xsh", StorageOf({kVertexShader, kPixelShader}));
  EXPECT_THAT(Run("game.xsh -o out.spv"), Exits(1, "holds 2 shaders"));
  ASSERT_THAT(Run("game.xsh -o out/"), Exits(0, "2 shaders done, 0 failed"));
  EXPECT_THAT(FilesIn("out"), ElementsAre("game.xsh.0000.vert.spv", "game.xsh.0001.frag.spv"));
  EXPECT_EQ(Read("out/game.xsh.0001.frag.spv"), Run("blur.ucode.bin.frag -o -").out);
}

TEST_F(Cli, LosesNoShaderToADamagedRecord) {
  std::string storage = StorageOf({kVertexShader, kPixelShader});
  Write("cut.xsh", storage.substr(0, storage.size() - 5));
  storage[30] ^= 1;
  Write("corrupt.xsh", storage);
  EXPECT_THAT(Run("cut.xsh -o cut/"), Exits(0, "warning: cut.xsh: "));
  EXPECT_THAT(FilesIn("cut"), ElementsAre("cut.xsh.spv"));
  EXPECT_THAT(Run("corrupt.xsh -o corrupt/"), Exits(1, "1 shader done, 1 failed"));
}

TEST_F(Cli, ListsAndDrawsMicrocode) {
  Write("game.xsh", StorageOf({kVertexShader, kPixelShader}));
  EXPECT_THAT(Run("blur.ucode.bin.frag --emit=listing").out, HasSubstr("tfetch2D r2, r0.xy, tf0"));
  EXPECT_THAT(Run("blur.ucode.bin.frag --emit=dot").out, StartsWith("digraph"));
  ASSERT_EQ(Run("game.xsh --emit=listing -o all.txt").status, 0);
  EXPECT_THAT(Read("all.txt"), AllOf(StartsWith("// vertex shader 0"), HasSubstr("// pixel shader 1")));
}

TEST_F(Cli, Reflects) {
  const Ran ran = Run("blur.ucode.bin.frag --reflect");
  EXPECT_THAT(ran.out, AllOf(HasSubstr(R"("stage":"pixel")"), HasSubstr(R"("float_constants":[0,1,2])"),
                             HasSubstr(R"("bool_constants":[128],"loop_constants":[16])"),
                             HasSubstr(R"("colors":[0])"), HasSubstr(R"("kills":false)")));
  EXPECT_EQ(Run("blur.ucode.bin.frag --reflect -o out.spv").out, ran.out);
  EXPECT_TRUE(IsValid("out.spv"));
  ASSERT_THAT(Run("blur.ucode.bin.frag --reflect -o out.json"), SucceedsQuietly());
  EXPECT_EQ(Read("out.json"), ran.out);
}

TEST_F(Cli, BakesInKnownConstants) {
  Write("known.json",
        "\xEF\xBB\xBF"
        R"({"c1": [0.375, 1, 2, "0x40400000"], // The weight.
                          "b128": false, "i16": {"count": 4.0, "start": 0, "step": -1}})");
  EXPECT_THAT(Run("blur.ucode.bin.frag --constants known.json --reflect").out,
              HasSubstr(R"("bool_constants":[],"loop_constants":[])"));
  EXPECT_THAT(Run("blur.ucode.bin.frag --constants known.json --emit=spvasm").out, HasSubstr(" 0.375\n"));
}

TEST_F(Cli, PrefersConstantsGivenForAShadersHash) {
  const std::string reflection = Run("blur.ucode.bin.frag --reflect").out;
  const std::string hash = reflection.substr(reflection.find("\"hash\":") + 7, 18);
  Write("known.json", R"({"c1": [0.375, 0, 0, 0], "0123456789ABCDEF": {"c0": [0.625, 0, 0, 0]}, )" + hash +
                          R"(: {"c1": [0.875, 0, 0, 0]}})");
  EXPECT_THAT(Run("blur.ucode.bin.frag --constants known.json --emit=spvasm").out,
              AllOf(HasSubstr(" 0.875\n"), Not(HasSubstr(" 0.375\n")), Not(HasSubstr(" 0.625\n"))));
}

TEST_F(Cli, TakesFetchConstantsAsKnown) {
  Write("fetches.ucode.frag",
        "exece\ntfetch2D r0, r0.xy, tf2\n"
        "vfetch_full r1, r1.x, vf1, DataFormat=FMT_32_FLOAT\nadd oC0, r0, r1\n");
  Write("known.json", R"({"tf2": [2, 18, 0, "0x2FAD10", 0, "0x200"], "vf1": [3, 0]})");
  const auto known = Run("fetches.ucode.frag --constants known.json --emit=spvasm");
  EXPECT_THAT(known.out, AllOf(HasSubstr(" 0.125\n"), Not(HasSubstr("OpBranchConditional")),
                               Not(HasSubstr("OpShiftLeftLogical"))))
      << known.err;
}

TEST_F(Cli, NamesTheConstantThatIsWrong) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"c256": [0, 0, 0, 0]})", "\"c256\": expected c0 to c255"},
      {R"({"c1": [0, 0, 0]})", "\"c1\": expected an array of four"},
      {R"({"c1": [0, 0, 1e50, 0]})", "\"c1\": element 2"},
      {R"({"tf32": [0, 0, 0, 0, 0, 0]})", "\"tf32\": expected c0 to c255"},
      {R"({"tf0": [0, 0]})", "\"tf0\": expected an array of 6 words"},
      {R"({"vf0": [0, -1]})", "\"vf0\": word 1: must be a whole number"},
      {R"({"b1": 1})", "\"b1\": expected true or false"},
      {R"({"i1": {"count": 256, "start": 0, "step": 1}})", "\"count\" must be a whole number from 0 to 255"},
      {R"({"i1": {"count": 1, "start": 0.5, "step": 1}})", "\"start\" must be a whole number"},
      {R"({"b1": true, "b1": false})", "\"b1\" is given twice"},
      {"{\n\"b1\": tru}", "line 2"},
      {"[]", "expected an object"}};
  for (const auto& [json, message] : cases) {
    Write("known.json", json);
    EXPECT_THAT(Run("blur.ucode.bin.frag --constants known.json -o out.spv"),
                AllOf(Exits(1, "known.json: "), Exits(1, message)));
  }
}

TEST_F(Cli, TranslatesAListingAsItsMicrocode) {
  ASSERT_THAT(Run("blur.ucode.bin.frag --emit=listing -o blur.txt"), SucceedsQuietly());
  const Ran ran = Run("- -o - < blur.txt");
  EXPECT_THAT(ran, SucceedsQuietly());
  EXPECT_EQ(ran.out, Run("blur.ucode.bin.frag -o -").out);
  Write("typo.txt", "\r\nexece\r\n  mull oC0, r0, c3\r\n");
  EXPECT_THAT(Run("typo.txt -o -"), Exits(1, "typo.txt: line 3: 'mull oC0, r0, c3': there is no operation"));
}

TEST_F(Cli, ReadsBackItsListingOfSeveralShadersWithTheirLiterals) {
  Write("game.xsh", StorageOf({kVertexShader, kPixelShader}));
  Write("known.json", R"({"c1": [0.1, 1, -2, "0x7F800000"], "i16": {"count": 4, "start": 0, "step": -1}})");
  ASSERT_EQ(Run("game.xsh --constants known.json --emit=listing -o all.txt").status, 0);
  EXPECT_EQ(Run("all.txt --emit=listing").out, Read("all.txt"));
  EXPECT_THAT(
      Run("all.txt --reflect").out,
      HasSubstr(R"("literals":{"c1":[0.1,1.0,-2.0,"0x7F800000"],"i16":{"count":4,"start":0,"step":-1}})"));
}

TEST_F(Cli, TranslatesEachShaderOfADumpOnce) {
  const std::string listing = Run("blur.ucode.bin.frag --emit=listing").out;
  Write("dump/both.ucode.bin.frag", Read(kPixelShader));
  Write("dump/both.ucode.frag", listing);
  Write("dump/shader_0123456789ABCDEF.ucode.frag", listing);
  for (const std::string inputs : {"dump", "dump/*"}) {
    EXPECT_THAT(Run(inputs + " -o out/"), Exits(0, "2 shaders done, 0 failed; 1 file passed over"));
  }
  EXPECT_THAT(FilesIn("out"),
              ElementsAre("both.ucode.bin.frag.spv", "shader_0123456789ABCDEF.ucode.frag.spv"));
  EXPECT_THAT(Run("dump/*.ucode.frag -o out/"), Exits(0, "2 shaders done, 0 failed\n"));
}

TEST_F(Cli, PassesOverWhatElseTheXdkAndXeniaKeepInTheirFolders) {
  Write("sdk/Blur.xpu", Read(kPixelShader));
  Write("sdk/Blur.psm", "xps_3_0\nexece\n");
  Write("sdk/Sky.vsm", "xvs_3_0\nexece\n");
  Write("sdk/BlurPS.updb", "<?xml version=\"1.0\"?>\n");
  EXPECT_THAT(Run("sdk -o out/"), Exits(0, "1 shader done, 0 failed; 3 files passed over"));
  EXPECT_THAT(Run("sdk/Blur.psm -o -"), Exits(1, "give the compiled shader"));

  Write("cache/shaders/shareable/4D5307E6.xsh", StorageOf({kVertexShader, kPixelShader}));
  Write("cache/shaders/shareable/4D5307E6.rtv.d3d12.xpso", "XEPS");
  Write("cache/shaders/local/pipelines.bin", "a driver's data");
  EXPECT_THAT(Run("cache -o out/"), Exits(0, "2 shaders done, 0 failed"));
  Write("mine/local/blur.bin", Read(kPixelShader));
  Write("mine/local/4D5307E6.vk.bin", "a driver's data");
  EXPECT_THAT(Run("mine -o out/"), Exits(0, "1 shader done, 0 failed; 1 file passed over"));
}

}  // namespace
}  // namespace spvs::test
