// SPIR-V in its several forms, and the options that apply to it.
#include "io/load_module.h"
#include "tools/cli/cli_fixture.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

uint32_t VersionOf(const char* module) { return tools::LoadModule(module)[1]; }

TEST_F(Cli, StructurizesAssemblyAndBinariesOfEitherOrderAlike) {
  WriteBinary("little.spv", Read("search.spvasm"));
  Write("big.spv", WithWordsSwapped(Read("little.spv")));
  ASSERT_THAT(Run("search.spvasm -o out.spv"), SucceedsQuietly());
  EXPECT_TRUE(IsValid("out.spv"));
  EXPECT_EQ(Run("little.spv -o -").out, Read("out.spv"));
  EXPECT_EQ(Run("big.spv -o -").out, Read("out.spv"));
  EXPECT_EQ(Run("- -o - < little.spv").out, Read("out.spv"));
  EXPECT_EQ(Shell("cat search.spvasm | spv-structurize - -o -").out, Read("out.spv"));
}

TEST_F(Cli, LeavesAStructuredModuleByteForByte) {
  ASSERT_THAT(Run("two_entries.spvasm -o once.spv"), SucceedsQuietly());
  EXPECT_EQ(Run("once.spv -o -").out, Read("once.spv"));
}

TEST_F(Cli, NormalizesAValidModuleOnlyWhenAsked) {
  std::string text = Read(SPVS_SOURCE_DIR "/tests/data/faults/swiftshader_loop_after_loop.spvasm");
  text = Replaced(text, "OpBranchConditional %p", "OpLoopMerge %b %a None OpBranchConditional %p");
  text = Replaced(text, "OpBranchConditional %q", "OpLoopMerge %exit %b None OpBranchConditional %q");
  WriteBinary("valid.spv", text);
  EXPECT_EQ(Run("valid.spv -o -").out, Read("valid.spv"));
  ASSERT_THAT(Run("valid.spv --normalize -o once.spv"), SucceedsQuietly());
  EXPECT_NE(Read("once.spv"), Read("valid.spv"));
  EXPECT_TRUE(IsValid("once.spv"));
  EXPECT_EQ(Run("once.spv --normalize -o -").out, Read("once.spv"));
  EXPECT_THAT(Run("valid.spv --normalize --check"), Exits(1, "--normalize"));
}

TEST_F(Cli, ReadsAssemblyHoweverItIsSaved) {
  const std::string clean =
      SearchWith("OpDecorate", "OpSourceExtension \"caf\xC3\xA9\nau lait\"\nOpDecorate");
  Write("clean.spvasm", clean);
  const Ran expected = Run("clean.spvasm -o -");
  ASSERT_THAT(expected, SucceedsQuietly());
  for (const char* const saved : {R"(sed 's/$/\r/')", R"(tr '\n' '\r')", R"(sed '1s/^/\xEF\xBB\xBF/')",
                                  R"(sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16)",
                                  R"(sed '1s/^/\xEF\xBB\xBF/' | iconv -f UTF-8 -t UTF-16BE)"}) {
    EXPECT_EQ(Shell(std::string("cat clean.spvasm | ") + saved + " | spv-structurize - -o -").out,
              expected.out)
        << saved;
  }
}

TEST_F(Cli, ReadsPastZerosAtTheEnd) {
  WriteBinary("little.spv", Read("search.spvasm"));
  Write("big.spv", WithWordsSwapped(Read("little.spv")));
  const std::string expected = Run("search.spvasm -o -").out;
  for (const char* const name : {"little.spv", "big.spv", "search.spvasm"}) {
    for (const size_t zeros : {1, 4, 7, 4096}) {
      Write("padded", Read(name) + std::string(zeros, '\0'));
      EXPECT_EQ(Run("padded -o -").out, expected) << name << " and " << zeros;
    }
  }
  EXPECT_EQ(Shell(R"({ cat search.spvasm; printf '\0'; } | iconv -t UTF-16 | spv-structurize - -o -)").out,
            expected);
  Write("more.spv", Read("little.spv") + std::string(8, '\0') + "more");
  EXPECT_THAT(Run("more.spv -o out.spv"), Exits(1, "word "));
}

TEST_F(Cli, NamesANulWithinAssemblyAsTheCause) {
  Write("in.spvasm", std::string("; first\n; x\0y\n", 14) + Read("search.spvasm"));
  EXPECT_THAT(Run("in.spvasm -o out.spv"), Exits(1, "line 2, column 4: a NUL byte"));
  EXPECT_THAT(Shell("iconv -t UTF-16LE search.spvasm | spv-structurize - -o -"), Exits(1, "byte-order mark"));
}

TEST_F(Cli, NamesColourCodesAsTheCause) {
  Write("heading.spvasm", "\x1B[1;30m; SPIR-V\n\x1B[0m" + Read("search.spvasm"));
  Write("ids.spvasm", "OpCapability Shader\n  \x1B[34m%1\x1B[0m = OpTypeVoid");
  Write("string.spvasm", SearchWith("OpDecorate", "OpSourceExtension \"\x1B[0m\" OpDecorate"));
  EXPECT_THAT(Run("heading.spvasm -o out.spv"),
              Exits(1, "line 1, column 1: the text holds a terminal's colour"));
  EXPECT_THAT(Run("ids.spvasm -o out.spv"), AllOf(Exits(1, "line 2, column 3"), Exits(1, "--no-color")));
  EXPECT_THAT(Run("string.spvasm -o out.spv"), SucceedsQuietly());
}

TEST_F(Cli, NamesTheLineOfAnAssemblyError) {
  Write("typo.spvasm", "OpCapability Shader\nOpMemoryModle Logical GLSL450\n");
  EXPECT_THAT(Run("typo.spvasm -o out.spv"), Exits(1, "typo.spvasm: line 2, column 1: "));
}

TEST_F(Cli, TakesTheTargetInBothSpellings) {
  Write("plain.spvasm", SearchWith("; Version: 1.3", ""));
  ASSERT_THAT(Run("plain.spvasm --target-env vulkan1.1 -o a.spv"), SucceedsQuietly());
  ASSERT_THAT(Run("plain.spvasm --target-env=vulkan1.1 -o b.spv"), SucceedsQuietly());
  EXPECT_EQ(Read("a.spv"), Read("b.spv"));
  EXPECT_THAT(Run("a.spv --target-env=vulkan1.0 -o c.spv"), Exits(1, "the module is SPIR-V 1.3"));
  EXPECT_THAT(Run("a.spv --target-env=vulkan1.4 -o c.spv"), SucceedsQuietly());
  EXPECT_THAT(Run("a.spv --target-env=vulkan1.10 -o c.spv"), Exits(1, "unknown target environment"));
}

TEST_F(Cli, GivesAssemblyTheVersionThatItDeclaresOrNeeds) {
  Write("declared.spvasm", Replaced(Read("two_entries.spvasm"), "Version: 1.3", "Version: 1.1"));
  Write("old.spvasm", SearchWith("; Version: 1.3", ""));
  Write("new.spvasm", Replaced(Read("old.spvasm"), "\"main\" %invocation", "\"main\" %invocation %buffer"));
  ASSERT_EQ(Run("declared.spvasm old.spvasm new.spvasm -o out/").status, 0);
  EXPECT_EQ(VersionOf("out/declared.spv"), 0x10100);
  EXPECT_EQ(VersionOf("out/old.spv"), 0x10300);
  EXPECT_EQ(VersionOf("out/new.spv"), 0x10400);
}

TEST_F(Cli, DoesNotHoldAnOpenGlShaderToVulkansRules) {
  Write("gl.spvasm", Replaced(Read("two_entries.spvasm"), "OriginUpperLeft", "OriginLowerLeft"));
  EXPECT_THAT(Run("gl.spvasm -o out.spv"), SucceedsQuietly());
  EXPECT_THAT(Run("gl.spvasm --target-env vulkan1.1 -o out.spv"), Exits(2, "OriginLowerLeft"));
}

TEST_F(Cli, CheckNamesTheBlockAsTheUserWroteIt) {
  Write("fork.spvasm", R"(OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      %void = OpTypeVoid  %type = OpTypeFunction %void  %bool = OpTypeBool  %true = OpConstantTrue %bool
      %main = OpFunction %void None %type
      %fork = OpLabel  OpBranchConditional %true %left %right
      %left = OpLabel  OpReturn
      %right = OpLabel  OpReturn
      OpFunctionEnd)");
  Write("numbered.spvasm", Replaced(Read("fork.spvasm"), "%fork", "%700"));
  EXPECT_THAT(Run("--check fork.spvasm"),
              AllOf(Exits(1, "not structured"), Exits(1, "%fork"), Exits(1, "%main")));
  EXPECT_THAT(Run("--check numbered.spvasm"), Exits(1, "%700"));
}

TEST_F(Cli, CheckAcceptsOurOutputAndWritesNothing) {
  ASSERT_THAT(Run("search.spvasm -o out.spv"), SucceedsQuietly());
  const Ran ran = Run("--check out.spv");
  EXPECT_THAT(ran, SucceedsQuietly());
  EXPECT_EQ(ran.out, "out.spv: structured\n");
  EXPECT_THAT(Run("--check out.spv -o other.spv"), Exits(1, "--check only reports"));
}

TEST_F(Cli, EmittedAssemblyKeepsNamesNumbersAndStrings) {
  Write("in.spvasm", SearchWith("OpDecorate", "%900 = OpString \"100%1 %2\"\nOpDecorate"));
  ASSERT_THAT(Run("in.spvasm --emit=spvasm -o out.spvasm"), SucceedsQuietly());
  EXPECT_THAT(Read("out.spvasm"), AllOf(HasSubstr("\n  %next_cell = OpLabel\n"), HasSubstr("OpLoopMerge"),
                                        HasSubstr("%900 = OpString \"100%1 %2\"")));
  EXPECT_THAT(Run("--check out.spvasm"), SucceedsQuietly());
}

TEST_F(Cli, EmittedAssemblyOfABinaryAssemblesToTheSameBytes) {
  WriteBinary("in.spv", SearchWith("OpDecorate", R"(OpExecutionMode %main MaximallyReconvergesKHR
      OpExecutionMode %main !99999 7
      %file = OpString "MaximallyReconvergesKHR OpNop"
      OpSource !200 1 %file "text"
      OpDecorate)"));
  const Ran direct = Run("in.spv -o -");
  ASSERT_EQ(direct.status, 0) << direct;
  EXPECT_EQ(Run("in.spv --emit spvasm | spv-structurize - -o -").out, direct.out);
}

TEST_F(Cli, DrawsTheGraphWithTheUsersNames) {
  EXPECT_THAT(Run("search.spvasm --emit=dot").out, AllOf(StartsWith("digraph"), HasSubstr("next_cell")));
}

TEST_F(Cli, PrintsStatistics) {
  EXPECT_THAT(Run("two_entries.spvasm --stats").out,
              AllOf(StartsWith(R"({"input":"two_entries.spvasm",)"),
                    HasSubstr(R"("blocks":4,"loops":1,"irreducible_loops":1,)"), HasSubstr("\"time_ms\":")));
}

TEST_F(Cli, KeepsStatisticsOutOfAModuleOnStandardOutput) {
  const Ran ran = Run("search.spvasm --stats -o -");
  EXPECT_THAT(ran.err, HasSubstr("\"blocks\":7"));
  EXPECT_THAT(ran.out, Not(HasSubstr("blocks")));
}

TEST_F(Cli, ExplainsAWrongCommandLine) {
  EXPECT_THAT(Run(""), Exits(1, "no input"));
  EXPECT_THAT(Run("search.spvasm"), Exits(1, "no output is named"));
  EXPECT_THAT(Run("search.spvasm -o out.spv --frobnicate"), Exits(1, "--frobnicate"));
  EXPECT_THAT(Run("search.spvasm --emit=glsl"), Exits(1, "not 'glsl'"));
  EXPECT_THAT(Run("search.spvasm --emit=listing"), Exits(1, "only Xenos microcode"));
  EXPECT_THAT(Run("search.spvasm two_entries.spvasm -o out.spv"), Exits(1, "-o DIR/"));
  EXPECT_THAT(Run("--help").out, HasSubstr("--target-env"));
  EXPECT_THAT(Run("--version").out, HasSubstr("output version"));
}

}  // namespace
}  // namespace spvs::test
