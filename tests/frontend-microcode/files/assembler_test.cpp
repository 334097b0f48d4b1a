// Text to microcode: Assemble, and the files that hold listings.
#include "assembler/assembler.h"

#include <random>

#include "frontend-microcode/execution/random_program.h"
#include "frontend-microcode/files/read_results.h"

namespace spvs::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using tools::AssembleMicrocode;
using tools::Unwrap;
using xenos::Stage;

std::string ErrorOf(std::string_view listing, std::optional<Stage> stage = {}) {
  const auto shader = xenos::Assemble(listing, stage);
  return shader ? "no error" : shader.error().message;
}

FileBytes BytesOf(std::string_view text) { return {text.begin(), text.end()}; }

testing::AssertionResult ReadsBack(const std::string& listing, Stage stage) {
  const auto shader = xenos::Assemble(listing, stage);
  if (!shader) return testing::AssertionFailure() << shader.error().message << '\n' << listing;
  const std::string again = Unwrap(xenos::Disassemble(*shader));
  if (again != listing) return testing::AssertionFailure() << listing << "became\n" << again;
  return testing::AssertionSuccess();
}

TEST(Assembler, OpensAndSplitsExecs) {
  EXPECT_EQ(AssembleMicrocode("mov r1.xz, c0.y; cexece b1; nop; nop; nop; nop; nop; nop; nop"),
            AssembleMicrocode("exec; max r1.x_z_, c0.yyyy, c0.yyyy\n"
                              "cexec b1; nop; nop; nop; nop; nop; nop; cexece b1; nop"));
}

TEST(Assembler, PutsTheSecondScalarOperandInLaneZBesideThreeSources) {
  // The low byte of a slot's second word is the third source's swizzle, each lane relative to its number.
  EXPECT_EQ(AssembleMicrocode("exece; mul r0, r1, r2; + adds r3.x, r4.wy")[4] & 0xFF, 0b00'00'00'01);
  EXPECT_EQ(AssembleMicrocode("exece; mad r0, r1, r2, r4.xyyw; + adds r3.x, r4.wy")[4] & 0xFF, 0b00'11'00'00);
  EXPECT_THAT(ErrorOf("exece; mad r0, r1, r2, r4; + adds r3.x, r4.wx"), HasSubstr("lane z"));
}

TEST(Assembler, NamesTheLineAndTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"jmp Nowhere", "no label 'Nowhere'"},
      {"label A; label A", "defined twice"},
      {"frobnicate r0, r0", "no operation 'frobnicate'"},
      {"tfetch r0, r0.xy, tf0", "no operation 'tfetch'"},
      {"mov r64, r0", "expected 0 to 63, not '64'"},
      {"mov r0, r0.xyzq", "other letters"},
      {"mov r0, r0.xyzwx", "not a register"},
      {"mov r0, c[1+a0", "not a register"},
      {"mov r0, r[1+a0]", "cannot be indexed by 'a0'"},
      {"mov c0, r0", "'c0' cannot be written"},
      {"mov r0.yx, r0", "not a write mask"},
      {"mov r0.x1__, r0", "not a write mask"},
      {"mov oC0.x0__, r0", "cannot leave one out"},
      {"mov oC4, r0", "the last such export is oC3"},
      {"mov oPos, r0", "belongs in a vertex shader"},
      {"mul r0, r0", "expected 3 operands, not 2"},
      {"mul r0, c_abs[0], c1", "_abs"},
      {"mul r0, c[0+a0], c[1+aL]", "both a0 and aL"},
      {"mad r0, c0, c[1+a0], c2", "must all be indexed"},
      {"mad r0, r0, r0, r1; + rcp r1, r2.w", "must share"},
      {"mul oC0.x, r0, r0; + rcp r1.y, r2.w", "same export"},
      {"mul r0, r0, r0; + (p0) rcp r1, r2.w", "same predicate"},
      {"mulsc r0.x, -c0.x, r1.x", "sign"},
      {"tfetch2D r0, r0.xy, tf0; + rcp r1, r2.w", "must follow a vector operation"},
      {"tfetch2D r0, c0.xy, tf0", "plain r register"},
      {"tfetch2D r0, r0.xy, tf0, Colour=red", "no attribute 'Colour'"},
      {"tfetch2D r0, r0.xy, tf0, OffsetX=0.25", "from -8 to 7.5 in steps of 0.5"},
      {"vfetch_mini r0, Offset=1, Offset=2", "given twice"},
      {"cexec b256", "expected b0 to b255"},
      {"(p0) ret", "cannot have a predicate"},
      {"alloc colours", "expected position"},
      {"def c0, 1, 2, 3, 1e50", "'1e50' is neither"},
      {"defi i0, 1, 0, 128, 0", "step"}};
  for (const auto& [statement, cause] : cases) {
    EXPECT_THAT(ErrorOf(std::string("alloc colors\r\n\n") + statement + "\nexece"),
                AllOf(StartsWith("line 3: '"), HasSubstr(cause)));
  }
  EXPECT_THAT(ErrorOf("exec\nmov oC0, r0\n"), StartsWith("line 2: the listing stops here"));
  EXPECT_THAT(ErrorOf("exece\nmov eA, r0"), HasSubstr("state its stage"));
  EXPECT_EQ(ErrorOf("exece\nmov eA, r0", Stage::kVertex), "no error");
}

TEST(Assembler, RefusesMoreThanAnExecCanReach) {
  std::string listing;
  for (int i = 0; i < 4000; ++i) listing += "nop\n";
  EXPECT_THAT(ErrorOf(listing + "exece", Stage::kPixel), HasSubstr("too long"));
}

TEST(Assembler, StopsReadingALineOfEndlessOperands) {
  EXPECT_THAT(ErrorOf("exece\nmov r0" + std::string(100'000, ','), Stage::kPixel),
              AllOf(StartsWith("line 2: 'mov r0,,"), HasSubstr("more than 64 operands")));
}

TEST(Assembler, LaysOutAnewAfterAnEditByHand) {
  EXPECT_EQ(AssembleMicrocode("/* 0.0 */ exece\n/* 1 */ mov r0, c0\n/* 1 */ mov r1, c1\n/* 2 */ mov oC0, r1"),
            AssembleMicrocode("exece; mov r0, c0; mov r1, c1; mov oC0, r1"));
}

TEST(Assembler, LiteralsShowInListingsAndReflection) {
  const std::string literals =
      "def c254, 0, -0, 1e-45, 0.1\n"
      "def c255, 1.5, 3.4028235e+38, 0x7fc00001, 0xff800000\n"
      "defb b128, true\n"
      "defi i31, 12, 3, -1, 0\n";
  const xenos::Shader shader = Unwrap(xenos::Assemble(
      literals +
      "loop i31, End; label Body; cexec b128; mul oC0, c255, c0; endloop i31, Body; label End; exece"));
  EXPECT_THAT(Unwrap(xenos::Disassemble(shader)), StartsWith(literals));
  EXPECT_EQ(shader.float_literals.at(0).bits, (std::array{0U, 0x80000000, 1U, 0x3DCCCCCDU}));

  const xenos::Reflection reflection = Unwrap(xenos::Translator().Reflect(shader));
  ASSERT_EQ(reflection.float_literals.size(), 1);
  EXPECT_EQ(reflection.float_literals[0].bits,
            (std::array{0x3FC00000U, 0x7F7FFFFFU, 0x7FC00001U, 0xFF800000}));
  EXPECT_TRUE(reflection.bool_literals.at(0).value);
  EXPECT_EQ(reflection.loop_literals.at(0).value, 0xFF030CU);
}

TEST(Assembler, ListingsOfRandomProgramsReadBack) {
  for (const uint32_t seed : RandomSeeds(0, 30)) {
    const xenos::Shader shader{Stage::kVertex, AssembleMicrocode(MakeRandomProgram(seed).listing)};
    const std::string listing = Unwrap(xenos::Disassemble(shader));
    ASSERT_TRUE(ReadsBack(listing, Stage::kVertex));
  }
}

// These reach what no compiler writes: shared and skipped slots, opcode 15, and every mix of shared fields.
TEST(Assembler, ListingsOfRandomBitsReadBack) {
  std::mt19937 random(1);
  int listed = 0;
  for (int round = 0; round < 8000; ++round) {
    xenos::Shader shader{round % 2 == 0 ? Stage::kVertex : Stage::kPixel, std::vector<uint32_t>(3 * 6)};
    for (uint32_t& word : shader.microcode) word = random();
    std::array<uint64_t, 4> flow{};
    for (size_t i = 0; i < flow.size(); ++i) {
      const uint64_t bits = uint64_t{static_cast<uint32_t>(random())} << 16;
      const uint64_t opcode = i == 0 ? 2 : bits >> 44;
      const bool is_exec = (opcode >= 1 && opcode <= 6) || opcode == 13 || opcode == 14;
      const uint64_t address = is_exec ? (i == 0 ? 2 : 2 + random() % 4) : random() % 4;
      const uint64_t length = is_exec ? (i == 0 ? 1 : random() % 2) : random() % 4 * 2;
      // No text could make one slot both a fetch and an ALU instruction.
      const uint64_t is_fetch = (address + round / 2) % 2;
      flow[i] = opcode << 44 | (bits & 0xFFF'FFFE'0000) | is_fetch << 16 | length << 12 | address;
    }
    for (size_t slot = 0; slot < 2; ++slot) {
      shader.microcode[3 * slot] = static_cast<uint32_t>(flow[2 * slot]);
      shader.microcode[3 * slot + 1] = static_cast<uint32_t>(flow[2 * slot] >> 32 | flow[2 * slot + 1] << 16);
      shader.microcode[3 * slot + 2] = static_cast<uint32_t>(flow[2 * slot + 1] >> 16);
    }
    const auto listing = xenos::Disassemble(shader);
    if (!listing) continue;
    ++listed;
    ASSERT_TRUE(ReadsBack(*listing, shader.stage));
  }
  EXPECT_GT(listed, 1000);
}

TEST(Assembler, ATypoGivesAnErrorOrAShaderThatReadsBack) {
  const xenos::Shader sample = SamplePixelShader().shader;
  const std::string listing = Unwrap(xenos::Disassemble({sample.stage, sample.microcode})) +
                              "def c1, 1, 2, 3, 4; tfetch2D r[1+aL].x_, r0.xy, tf1, OffsetX=1\n"
                              "mul_sat oC1.x01, -r_abs[2], c[3+a0]; + mulsc oC1.w, c1.x, r9.y\n";
  ASSERT_EQ(ErrorOf(listing), "no error");
  constexpr std::string_view kLetters = " \n,.;+-=_[]/*019crxo\xFF";
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string typed = listing;
    const size_t at = random() % typed.size();
    const size_t removed = random() % 3;
    typed.replace(at, removed, round % 2, kLetters[random() % kLetters.size()]);
    const auto shader = xenos::Assemble(typed);
    if (shader) {
      ASSERT_TRUE(ReadsBack(Unwrap(xenos::Disassemble(*shader)), shader->stage));
    } else {
      ASSERT_THAT(shader.error().message, StartsWith("line "));
    }
  }
}

constexpr std::string_view kPasted =
    "G> 00000010 Generated pixel shader (36b) - hash 00000000000000AB:\r\n"
    "/*    0.0 */       alloc colors\r\n"
    "/*    0.1 */       exece\r\n"
    "/*    1   */          mul oC0, r0, c3\r\n";

FileBytes Utf16(std::string_view text, bool is_big_endian) {
  FileBytes bytes = {0xFF, 0xFE};
  for (const char letter : text) bytes.insert(bytes.end(), {static_cast<uint8_t>(letter), 0});
  for (size_t i = 0; is_big_endian && i < bytes.size(); i += 2) std::swap(bytes[i], bytes[i + 1]);
  return bytes;
}

TEST(ListingFile, IsReadAsPastedFromALogAndAsEditorsSaveIt) {
  std::string with_cr(kPasted);
  std::erase(with_cr, '\n');
  std::string from_web(kPasted);
  from_web.replace(from_web.find("  exece"), 2, "\xC2\xA0\xC2\xA0");
  for (const FileBytes& bytes :
       {BytesOf(kPasted), Join({BytesOf("\xEF\xBB\xBF"), BytesOf(kPasted)}), Utf16(kPasted, false),
        Utf16(kPasted, true), BytesOf(with_cr), BytesOf("It is black:\n```\n" + from_web + "```\nWhy?")}) {
    const xenos::ShaderFile file = Read(bytes);
    EXPECT_EQ(file.kind, xenos::FileKind::kListing);
    EXPECT_TRUE(file.damaged.empty());
    ASSERT_EQ(file.shaders.size(), 1);
    EXPECT_EQ(file.shaders[0].hash, 0xAB);
    EXPECT_EQ(file.shaders[0].shader.stage, Stage::kPixel);
    EXPECT_EQ(file.shaders[0].shader.microcode, AssembleMicrocode("alloc colors; exece; mul oC0, r0, c3"));
  }
}

TEST(ListingFile, AWholeLogGivesEachShaderOnceAndNamesTheBrokenOne) {
  const std::string pasted(kPasted);
  const xenos::ShaderFile file =
      Read(BytesOf("i> 00000004 Build: master\n[GPU]\n" + pasted + "w> 00000010 Something else\n" + pasted +
                   "G> 00000010 Generated patch-indexed quad domain shader (24b) - hash 00000000000000CD:\n"
                   "exece; mov eA, r0\n"
                   "G> 00000010 Generated vertex shader (24b) - hash 00000000000000EF:\n"
                   "exece; mov oC0, r0\n"));
  ASSERT_EQ(file.shaders.size(), 2);
  EXPECT_EQ(file.shaders[1].shader.stage, Stage::kVertex);
  ASSERT_EQ(file.damaged.size(), 1);
  EXPECT_THAT(file.damaged[0].message, StartsWith("line 15: 'mov oC0, r0': this belongs in a pixel shader"));
}

TEST(ListingFile, ALogMayNumberItsFrames) {
  const xenos::ShaderFile file =
      Read(BytesOf("G> f:0000120 00000010 Generated pixel shader (24b) - hash 00000000000000AB:\n"
                   "exece; mov oC0, r0\n"
                   "i> f:0000121 F8000004 Something else\n"));
  EXPECT_TRUE(file.damaged.empty());
  EXPECT_EQ(file.shaders.at(0).hash, 0xAB);
}

TEST(ListingFile, TakesStageAndHashFromXeniasName) {
  const FileBytes text = BytesOf("exece; mov eA, r0");
  const xenos::StoredShader stored = Read(text, {"shader_0123456789ABCDEF.ucode.frag"}).shaders.at(0);
  EXPECT_EQ(stored.shader.stage, Stage::kPixel);
  EXPECT_EQ(stored.hash, 0x0123456789ABCDEF);
  EXPECT_THAT(ReadError(text), HasSubstr("state its stage"));
}

}  // namespace
}  // namespace spvs::test
