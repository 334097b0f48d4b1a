// Control flow that no compiler would write: unbalanced stacks, jumps into loops and subroutines, endless
// cycles.
#include <random>

#include "frontend-microcode/translator/translation.h"
#include "spv_structurize/check.h"

namespace spvs::test {
namespace {

using namespace xenos;

std::string RandomProgram(uint32_t seed, bool only_forward) {
  static const std::vector<std::string> kPlain{"add r0, r0, r1.yzwx",
                                               "(p0) mul r1.xy, r0, c1",
                                               "(!p0) tfetch2D r0, r1.xy, tf0",
                                               "setp_gt r2._, r0.x",
                                               "tfetch2D r1, r0.zw, tf1",
                                               "(p0) kills_gt r2._, r1.x",
                                               "(p0) exece; mov oC0, r1",
                                               "cexec b130; frc r1, r0",
                                               "add r[1+aL], r0, c[2+aL]",
                                               "getGradients r0, r1.xy, tf0",
                                               "alloc export = 1; mov eA, c3; (p0) mov eM1, r0"};
  static const std::vector<std::string> kBranches{"(p0) jmp",  "(!p0) jmp",    "cjmp b129,",
                                                  "jmp",       "(p0) call",    "call",
                                                  "loop i16,", "endloop i16,", "(p0) endloop i16,"};
  std::mt19937 random(seed);
  const uint32_t length = 2 + random() % 14;
  std::string listing = only_forward ? "" : "loop i17, at0;";
  for (uint32_t i = 0; i < length; ++i) {
    const uint32_t target = only_forward ? i + 1 + random() % (length - i) : random() % length;
    listing += "label at" + std::to_string(i) + ";" + kPlain[random() % kPlain.size()] + ";";
    if (random() % 3 != 0)
      listing +=
          kBranches[random() % (only_forward ? 4 : kBranches.size())] + " at" + std::to_string(target) + ";";
    if (!only_forward && random() % 8 == 0) listing += "ret;";
  }
  return listing + "label at" + std::to_string(length) + "; exece; mov oC0, r0";
}

TEST(RandomPrograms, ForwardJumpsYieldNoLoop) {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    const std::string listing = RandomProgram(seed, true);
    SCOPED_TRACE(listing);
    ASSERT_FALSE(Translate(Pixel(listing), {.features = {.demote = seed % 2 == 0}}).Has("OpLoopMerge"));
  }
}

TEST(RandomPrograms, AreValidAndTheSameFromAReusedTranslator) {
  constexpr size_t kMaxValidatedWords = 20'000;  // SPIRV-Tools takes seconds over inlined recursions.
  Translator reused;
  std::vector<uint32_t> words;
  uint32_t validated = 0;
  for (uint32_t seed = 0; seed < 200; ++seed) {
    const std::string listing = RandomProgram(seed, false);
    SCOPED_TRACE(listing);
    const Shader shader = Pixel(listing);
    if (!reused.Translate(shader, {}, words)) {
      ASSERT_TRUE(IsRefused(shader, "five deep") || IsRefused(shader, "no loop is open"));
      continue;
    }
    ASSERT_TRUE(Check(words));
    if (words.size() > kMaxValidatedWords) continue;
    ASSERT_EQ(Translate(shader).words, words);
    ++validated;
  }
  EXPECT_GT(validated, 120);
}

}  // namespace
}  // namespace spvs::test
