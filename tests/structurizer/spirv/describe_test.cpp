#include <gtest/gtest.h>

#include <chrono>

#include "structurizer/spirv/sample_module.h"

namespace spvs::test {
namespace {

using spv::Op;

TEST(Describe, GivesTheFirstNameThatIsNotEmpty) {
  SampleModule sample;
  sample.Global(Op::OpName, 7, "").Global(Op::OpName, 7, "first").Global(Op::OpName, 7, "second");
  sample.Global(Op::OpName, 2, "two\nlines").Global(Op::OpName, 4'000'000'000U, "beyond the bound");
  const spirv::Module& module = sample.Read();
  EXPECT_EQ(module.Describe(7), "%7 (first)");
  EXPECT_EQ(module.Describe(2), "%2 (two?lines)");
  EXPECT_EQ(module.Describe(3), "%3");
  EXPECT_EQ(module.Describe(4'000'000'000U), "%4000000000");
}

TEST(Describe, ForgetsTheNamesOfTheModuleBefore) {
  SampleModule named, bare;
  spirv::Module module = named.Global(Op::OpName, 7, "old").Read();
  ASSERT_TRUE(module.Read(bare.Read().words()));
  EXPECT_EQ(module.Describe(7), "%7");
}

// A search for each call would visit 10^10 instructions.
TEST(Describe, DoesNotSearchTheModule) {
  constexpr int kCount = 100'000;
  SampleModule sample;
  for (int index = 0; index < kCount; ++index) sample.Global(Op::OpName, 1, "other");
  const spirv::Module& module = sample.Global(Op::OpName, 2, "last").Read();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  for (int index = 0; index < kCount; ++index) {
    ASSERT_EQ(module.Describe(2), "%2 (last)");
    ASSERT_TRUE(std::chrono::steady_clock::now() < deadline);
  }
}

}  // namespace
}  // namespace spvs::test
